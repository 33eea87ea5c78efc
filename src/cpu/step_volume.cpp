#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/step_volume.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "cpu/bit_slices-inl.hpp"

#include <hwy/aligned_allocator.h>

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

/// Three planes for one layer, with a row of margin above and below so that y wraps without a test.
class LayerSums {
public:
    explicit LayerSums(const Layout& layout)
        : margin_(round_up(layout.row_words, vector_words)), plane_words_(layout.layer_words + 2 * margin_),
          words_(hwy::AllocateAligned<Word>(3 * plane_words_)) {
        if (!words_) {
            throw std::bad_alloc();
        }
    }

    /// Sums each cell's row neighbors. The cube counts every cell alike, so there the cell itself is added as well.
    template <Shape shape>
    HWY_INLINE void fill(const StepJob& job, Index layer) {
        const Word* const cells = job.layer(layer);
        const Index layer_words = job.layout.layer_words;
        Word* const low = plane(0);
        Word* const high = plane(1);
        Word* const center = plane(2);
        for (Index word = 0; word < layer_words; word += lanes) {
            const Row row = SeamColumn(job, word).load_row(cells + word);
            const Pair sum = shape == Shape::cube ? add(row.west, row.cells, row.east) : add(row.west, row.east);
            store(sum.low, low + word);
            store(sum.high, high + word);
            if constexpr (shape != Shape::cube) {
                store(row.cells, center + word);
            }
        }
        const Index row_words = job.layout.row_words;
        const Index end = row_words * job.layout.rows_per_layer;
        for (Word* const sums : {low, high, center}) {
            for (Index i = 0; i < row_words && (sums != center || shape != Shape::cube); ++i) {
                sums[i - row_words] = job.layout.wraps ? sums[end - row_words + i] : 0;
                sums[end + i] = job.layout.wraps ? sums[i] : 0;
            }
        }
    }

    [[nodiscard]] Word* plane(Index index) const { return words_.get() + index * plane_words_ + margin_; }

private:
    Index margin_;
    Index plane_words_;
    hwy::AlignedFreeUniquePtr<Word[]> words_;
};

/// Reads a LayerSums through plain pointers, which the compiler can keep in registers.
struct Sums {
    explicit Sums(const LayerSums& layer) : low(layer.plane(0)), high(layer.plane(1)), center(layer.plane(2)) {}

    [[nodiscard]] HWY_INLINE Pair row(Index word) const { return {load(low + word), load(high + word)}; }
    [[nodiscard]] HWY_INLINE Bits cells(Index word) const { return load(center + word); }

    const Word* low;
    const Word* high;
    const Word* center;
};

using Total = std::array<Bits, 5>;

/// The sum of three numbers of four digits, which must stay below 32.
HWY_INLINE Total add_squares(const std::array<Bits, 4>& a, const std::array<Bits, 4>& b, const std::array<Bits, 4>& c) {
    const Pair ones = add(a[0], b[0], c[0]);
    const Pair twos = add(a[1], b[1], c[1]);
    const Pair fours = add(a[2], b[2], c[2]);
    const Pair eights = add(a[3], b[3], c[3]);
    const Pair second = add(twos.low, ones.high);
    const Pair third = add(fours.low, twos.high, second.high);
    const Pair fourth = add(eights.low, fours.high, third.high);
    return {ones.low, second.low, third.low, fourth.low, eights.high | fourth.high};
}

HWY_INLINE std::array<Bits, 4> digits(Pair pair) {
    return {pair.low, pair.high, hn::Zero(Words{}), hn::Zero(Words{})};
}

/// The live cells in the neighborhood, the cell itself included. `down` leads to the next row.
template <Shape shape>
HWY_INLINE Total total(const Sums& front, const Sums& here, const Sums& back, Index at, Index down) {
    const Index above = at - down;
    const Index below = at + down;
    const Pair nothing{hn::Zero(Words{}), hn::Zero(Words{})};
    if constexpr (shape == Shape::cube) {
        return add_squares(add(front.row(above), front.row(at), front.row(below)),
                           add(here.row(above), here.row(at), here.row(below)),
                           add(back.row(above), back.row(at), back.row(below)));
    } else if constexpr (shape == Shape::faces) {
        return add_squares(digits(here.row(at)), digits(add(here.cells(above), here.cells(at), here.cells(below))),
                           digits(add(front.cells(at), back.cells(at))));
    } else if constexpr (shape == Shape::corners) {
        return add_squares(add(front.row(above), front.row(below), {here.cells(at), nothing.high}),
                           add(back.row(above), back.row(below), nothing), digits(nothing));
    } else {
        return add_squares(
            add(front.row(at), back.row(at), add(front.cells(above), front.cells(below), here.cells(at))),
            add(here.row(above), here.row(below), add(back.cells(above), back.cells(below))), digits(nothing));
    }
}

/// The terms for the first `totals` totals are evaluated, and any higher total is dead.
template <Shape shape, std::size_t totals>
HWY_NOINLINE void walk(const StepJob& job) {
    std::array<Word, 2 * totals> terms{};
    std::copy_n(job.rule.terms.begin(), terms.size(), terms.begin());
    const Index layer_words = job.layout.layer_words;
    const Index down = job.layout.row_words;
    const Word* const inside = job.seams.inside.data();

    std::array layers{LayerSums(job.layout), LayerSums(job.layout), LayerSums(job.layout)};
    layers[0].fill<shape>(job, job.first_layer - 1);
    layers[1].fill<shape>(job, job.first_layer);
    for (Index layer = job.first_layer; layer < job.end_layer; ++layer) {
        layers[2].fill<shape>(job, layer + 1);
        const Sums front(layers[0]);
        const Sums here(layers[1]);
        const Sums back(layers[2]);
        const Word* const cells = job.layer(layer);
        Word* const next = job.next + layer * layer_words;
        for (Index word = 0; word < layer_words; word += lanes) {
            const Total sum = total<shape>(front, here, back, word, down);
            const std::array bits{load(cells + word), sum[0], sum[1], sum[2], sum[3], sum[4]};
            Bits allowed = load(inside + word);
            if constexpr (totals <= 16) {
                allowed = hn::AndNot(totals <= 8 ? sum[3] | sum[4] : sum[4], allowed);
            }
            store(evaluate<2 * totals>(terms.data(), bits.data()) & allowed, next + word);
        }
        std::rotate(layers.begin(), layers.begin() + 1, layers.end());
    }
}

} // namespace

void step_volume(const StepJob& job) {
    const Shape shape = job.rule.rule.neighborhood.shape;
    if (shape == Shape::faces) {
        walk<Shape::faces, 8>(job);
    } else if (shape == Shape::corners) {
        walk<Shape::corners, 10>(job);
    } else if (shape == Shape::edges) {
        walk<Shape::edges, 14>(job);
    } else if (job.rule.highest_live_total < 8) {
        walk<Shape::cube, 8>(job);
    } else if (job.rule.highest_live_total < 16) {
        walk<Shape::cube, 16>(job);
    } else {
        walk<Shape::cube, 28>(job);
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(step_volume);

void step_volume(const StepJob& job) {
    HWY_DYNAMIC_DISPATCH(step_volume)(job);
}

double volume_scratch_bytes(const Layout& layout) {
    return 9.0 * static_cast<double>(layout.layer_words + 2 * (layout.row_words + vector_words)) * sizeof(Word);
}

} // namespace chromalife::cpu
#endif
