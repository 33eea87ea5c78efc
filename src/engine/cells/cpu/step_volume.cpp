#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/step_volume.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/bit_slices-inl.hpp"

#include "engine/cells/cpu/large_array.hpp"

#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

/// A number below 16 for each cell, lowest digit first.
using Digits = std::array<Bits, 4>;

/// The planes of one layer's size that a step works in, each with a row of margin above and below.
class Scratch {
public:
    explicit Scratch(const Layout& layout)
        : margin_(round_up(layout.row_words, vector_words)), stride_(layout.layer_words + 2 * margin_),
          words_(volume_scratch_planes * stride_) {
        // The last vector of a layer reads past the lower margin. What it finds there is masked out.
        for (Index index = 0; index < 3; ++index) {
            std::fill_n(plane(index) + layout.layer_words, margin_, 0);
        }
    }

    [[nodiscard]] Word* plane(Index index) const { return words_.data() + index * stride_ + margin_; }
    [[nodiscard]] Index stride() const { return stride_; }

private:
    Index margin_;
    Index stride_;
    LargeArray<Word> words_;
};

HWY_INLINE Digits load_digits(const Word* at, Index stride) {
    return {load(at), load(at + stride), load(at + 2 * stride), load(at + 3 * stride)};
}

HWY_INLINE void store_digits(const Digits& digits, Word* at, Index stride) {
    for (Index i = 0; i < 4; ++i) {
        store(digits[i], at + i * stride);
    }
}

/// Fills the first three planes: each cell's sum along its row, and the cells themselves. The cube counts every cell
/// alike, so its sums include the cell and it needs no third plane. The margins make y wrap without a test.
template <Shape shape>
HWY_INLINE void sum_rows(const StepJob& job, Index layer, const Scratch& scratch) {
    const Word* const cells = job.layer(layer);
    const Index layer_words = job.layout.layer_words;
    const Index row_words = job.layout.row_words;
    const Index stride = scratch.stride();
    Word* const sums = scratch.plane(0);
    // Rows start at the same lanes again after a while, and then the same seams serve.
    const Index period = std::min(std::lcm(row_words, lanes), layer_words);
    for (Index phase = 0; phase < period; phase += lanes) {
        SeamColumn column(job, phase);
        for (Index word = phase; word < layer_words; word += period) {
            Row row = column.load_row(cells + word);
            Pair sum = shape == Shape::cube ? add(row.west, row.cells, row.east) : add(row.west, row.east);
            store(sum.low, sums + word);
            store(sum.high, sums + stride + word);
            if constexpr (shape != Shape::cube) {
                store(row.cells, sums + 2 * stride + word);
            }
        }
    }
    const Index end = row_words * job.layout.rows_per_layer;
    const Word kept = job.layout.topology.y.is_loop ? ~Word{0} : 0;
    for (Index plane = 0; plane < (shape == Shape::cube ? 2 : 3); ++plane) {
        Word* const first = scratch.plane(plane);
        for (Index i = 0; i < row_words; ++i) {
            first[i - row_words] = first[end - row_words + i] & kept;
            first[end + i] = first[i] & kept;
        }
    }
}

/// What a layer adds to its own cells' totals, the cells themselves included, and to those of the layers beside it.
struct Shares {
    Digits own;
    Digits beside;
};

/// `at` points into the row sums, and `down` leads to the next row.
template <Shape shape>
HWY_INLINE Shares shares(const Word* at, Index stride, Index down) {
    const auto row = [&](Index offset) HWY_ATTR { return Pair{load(at + offset), load(at + stride + offset)}; };
    if constexpr (shape == Shape::cube) {
        Digits square = add(row(-down), row(0), row(down));
        return {square, square};
    } else {
        Bits zero = hn::Zero(Words{});
        const Word* const cells = at + 2 * stride;
        Digits center{load(cells), zero, zero, zero};
        Pair column = add(load(cells - down), load(cells + down));
        if constexpr (shape == Shape::faces) {
            return {add(row(0), column, {center[0], zero}), center};
        } else if constexpr (shape == Shape::corners) {
            return {center, add(row(-down), row(down), {zero, zero})};
        } else {
            return {add(row(-down), row(down), {center[0], zero}), add(row(0), column, {zero, zero})};
        }
    }
}

using Total = std::array<Bits, 5>;

/// The sum of three numbers, which must stay below 32.
HWY_INLINE Total add_layers(const Digits& a, const Digits& b, const Digits& c) {
    Pair ones = add(a[0], b[0], c[0]);
    Pair twos = add(a[1], b[1], c[1]);
    Pair fours = add(a[2], b[2], c[2]);
    Pair eights = add(a[3], b[3], c[3]);
    Pair second = add(twos.low, ones.high);
    Pair third = add(fours.low, twos.high, second.high);
    Pair fourth = add(eights.low, fours.high, third.high);
    return {ones.low, second.low, third.low, fourth.low, eights.high | fourth.high};
}

/// Evaluates the terms for the first `totals` totals. Any higher total is dead.
template <std::size_t totals>
struct ByTerms {
    explicit ByTerms(const CompiledRule& rule) { std::copy_n(rule.terms.begin(), terms.size(), terms.begin()); }

    [[nodiscard]] HWY_INLINE Bits decide(Bits cells, const Total& total) const {
        std::array bits{cells, total[0], total[1], total[2], total[3], total[4]};
        Bits favored = evaluate<2 * totals>(terms.data(), bits.data());
        return totals > 16 ? favored : hn::AndNot(totals <= 8 ? total[3] | total[4] : total[4], favored);
    }

    std::array<Word, 2 * totals> terms{};
};

/// Compares the total with each threshold, which costs about as much as six terms.
struct ByThresholds {
    [[nodiscard]] HWY_INLINE static Bits past_odd_number(std::span<const Threshold> all, const Total& total) {
        Bits odd = hn::Zero(Words{});
        for (const Threshold& threshold : all) {
            Bits carry = total[0] | hn::Set(Words{}, threshold[0]);
            for (std::size_t digit = 1; digit < 5; ++digit) {
                carry = add(carry, total[digit], hn::Set(Words{}, threshold[digit])).high;
            }
            odd ^= carry;
        }
        return odd;
    }

    [[nodiscard]] HWY_INLINE Bits decide(Bits cells, const Total& total) const {
        return hn::OrAnd(hn::AndNot(cells, past_odd_number(birth, total)), cells, past_odd_number(survival, total));
    }

    std::span<const Threshold> birth;
    std::span<const Threshold> survival;
};

/// Sums each layer once, and keeps the result for the two layers that follow.
template <Shape shape, typename Judge>
HWY_NOINLINE void walk(const StepJob& job, Judge given) {
    const Judge judge = given; // A copy cannot alias the cells.
    const Index layer_words = job.layout.layer_words;
    const Index down = job.layout.row_words;
    const Word* const inside = job.seams.inside.data();
    const Scratch scratch(job.layout);
    const Index stride = scratch.stride();
    const Word* const row_sums = scratch.plane(0);
    Word* front = scratch.plane(3);
    Word* middle = scratch.plane(7);

    for (Index layer = job.first_layer - 2; layer < job.end_layer; ++layer) {
        sum_rows<shape>(job, layer + 1, scratch);
        const bool is_primed = layer >= job.first_layer;
        Word* const own = shape == Shape::cube ? middle : scratch.plane(11);
        const Word* const cells = job.layer(layer);
        Word* const next = job.next + std::max<Index>(layer, 0) * layer_words;
        for (Index word = 0; word < layer_words; word += lanes) {
            Shares back = shares<shape>(row_sums + word, stride, down);
            if (is_primed) {
                Total total =
                    add_layers(load_digits(front + word, stride), load_digits(own + word, stride), back.beside);
                store(judge.decide(load(cells + word), total) & load(inside + word), next + word);
            }
            store_digits(back.beside, front + word, stride);
            if constexpr (shape != Shape::cube) {
                store_digits(back.own, own + word, stride);
            }
        }
        std::swap(front, middle);
    }
}

} // namespace

void step_volume(const StepJob& job) {
    const Shape shape = job.rule.rule.neighborhood.shape;
    const auto& [birth, survival] = job.rule.thresholds;
    if (shape == Shape::faces) {
        walk<Shape::faces>(job, ByTerms<8>(job.rule));
    } else if (shape == Shape::corners) {
        walk<Shape::corners>(job, ByTerms<10>(job.rule));
    } else if (shape == Shape::edges) {
        walk<Shape::edges>(job, ByTerms<14>(job.rule));
    } else if (job.rule.highest_live_total < 8) {
        walk<Shape::cube>(job, ByTerms<8>(job.rule));
    } else if (job.rule.highest_live_total < 16) {
        walk<Shape::cube>(job, ByTerms<16>(job.rule));
    } else if (birth.size() + survival.size() < 8) {
        walk<Shape::cube>(job, ByThresholds{birth, survival});
    } else {
        walk<Shape::cube>(job, ByTerms<28>(job.rule));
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
    const Index plane_words = layout.layer_words + 2 * (layout.row_words + vector_words);
    return static_cast<double>(volume_scratch_planes * plane_words) * sizeof(Word);
}

} // namespace chromalife::cpu
#endif
