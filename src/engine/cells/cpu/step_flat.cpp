#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/cpu/step_flat.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/cpu/bit_slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {
namespace {

/// The rows that a column is walked down before the next one is. What is summed for one row serves three.
constexpr Index strip_rows = 16;

/// A row's cells, and what they add to the totals of the row below, their own row and the row above.
struct Sums {
    Bits cells;
    Pair downward;
    Pair own;
    Pair upward;
};

template <Shape shape>
struct Counted {
    /// A copy cannot alias the cells, so it can stay in registers.
    std::array<Word, 20> terms;

    [[nodiscard]] HWY_INLINE static Sums summarize(const Row& row) {
        Pair all = add(row.west, row.cells, row.east);
        if constexpr (shape == Shape::box) {
            return {row.cells, all, all, all};
        } else if constexpr (shape == Shape::hexagon) {
            return {row.cells, add(row.west, row.cells), all, add(row.cells, row.east)};
        } else {
            Pair one{row.cells, hn::Zero(Words{})};
            return {row.cells, one, all, one};
        }
    }

    [[nodiscard]] HWY_INLINE Bits decide(const Sums& above, const Sums& here, const Sums& below) const {
        auto total = add(above.downward, here.own, below.upward);
        std::array bits{here.cells, total[0], total[1], total[2], total[3]};
        constexpr std::size_t totals = shape == Shape::box ? 10 : (shape == Shape::hexagon ? 8 : 6);
        return evaluate<2 * totals>(terms.data(), bits.data());
    }
};

/// The circuit of shaders/gpu/flat_rules.glsl, which says how it works. It decides two rows at once.
class LifeRows {
public:
    HWY_INLINE LifeRows(Pair a, Pair b)
        : high_(majority(a.high, b.high, b.low)), middle_(majority(a.high, b.high, hn::Not(b.low))),
          low_(majority(a.low, b.low, middle_)), odd_(a.low ^ b.low) {}

    /// `cells` are one of the two rows, and `outer` the sums of the row on its other side.
    [[nodiscard]] HWY_INLINE Bits decide(Bits cells, Pair outer) const {
        Bits three_or_four = (high_ | outer.high) ^ hn::OrAnd(majority(middle_, low_, outer.low), high_, outer.high);
        return three_or_four & ((odd_ ^ outer.low) | cells);
    }

private:
    [[nodiscard]] HWY_INLINE static Bits majority(Bits a, Bits b, Bits c) { return add(a, b, c).high; }

    Bits high_;
    Bits middle_;
    Bits low_;
    Bits odd_;
};

struct Life : Counted<Shape::box> {};

struct Tabled {
    const Word* terms;

    [[nodiscard]] HWY_INLINE static Row summarize(const Row& row) { return row; }

    [[nodiscard]] HWY_NOINLINE Bits decide(const Row& above, const Row& here, const Row& below) const {
        std::array bits{below.east, below.cells, below.west, here.east, here.cells, here.west};
        std::array<Bits, 8> parts{};
        for (std::size_t i = 0; i < parts.size(); ++i) {
            parts[i] = evaluate<64>(terms + 64 * i, bits.data());
        }
        std::size_t count = parts.size();
        for (const Bits* bit : {&above.east, &above.cells, &above.west}) {
            count /= 2;
            for (std::size_t i = 0; i < count; ++i) {
                parts[i] = parts[2 * i] ^ (*bit & parts[2 * i + 1]);
            }
        }
        return parts[0];
    }
};

/// `rows` points at the strip's rows and at the one above and below it.
template <typename Kind, typename Column>
HWY_INLINE void walk_column(const Kind& kind, const Column& column, std::span<const Word* const> rows, Index word,
                            Word* next, Index stride) {
    auto above = kind.summarize(column.load_row(rows[0] + word));
    auto here = kind.summarize(column.load_row(rows[1] + word));
    for (const Word* row : rows.subspan(2)) {
        auto below = kind.summarize(column.load_row(row + word));
        store(column.clip(kind.decide(above, here, below)), next);
        next += stride;
        above = here;
        here = below;
    }
}

template <typename Column>
HWY_INLINE void walk_column(const Life& /*kind*/, const Column& column, std::span<const Word* const> rows, Index word,
                            Word* next, Index stride) {
    const auto summarize = [&](std::size_t row) HWY_ATTR { return Life::summarize(column.load_row(rows[row] + word)); };
    Sums above = summarize(0);
    Sums upper = summarize(1);
    for (std::size_t row = 2; row < rows.size(); row += 2, next += 2 * stride) {
        Sums lower = summarize(row);
        LifeRows both(upper.own, lower.own);
        store(column.clip(both.decide(upper.cells, above.own)), next);
        if (row + 1 == rows.size()) {
            break;
        }
        Sums below = summarize(row + 1);
        store(column.clip(both.decide(lower.cells, below.own)), next + stride);
        above = lower;
        upper = below;
    }
}

template <typename Kind>
HWY_NOINLINE void walk(const StepJob& job, Kind kind) {
    const Index stride = job.layout.layer_words;
    const Index last_word = (job.layout.width - 1) / word_cells;
    std::array<const Word*, strip_rows + 2> pointers{};
    for (Index first = job.first_layer; first < job.end_layer; first += strip_rows) {
        const std::span rows(pointers.data(), std::min(strip_rows, job.end_layer - first) + 2);
        for (Index i = 0; i < std::ssize(rows); ++i) {
            rows[i] = job.layer(first - 1 + i);
        }
        Word* const next = job.next + first * stride;
        for (Index word = 0; word <= last_word; word += lanes) {
            if (word > 0 && word + lanes <= last_word) {
                walk_column(kind, InnerColumn{}, rows, word, next + word, stride);
            } else {
                walk_column(kind, SeamColumn(job, word), rows, word, next + word, stride);
            }
        }
    }
}

} // namespace

void step_flat(const StepJob& job) {
    const Rule& rule = job.rule.rule;
    if (job.rule.kind == StepKind::arranged) {
        walk(job, Tabled{job.rule.terms.data()});
        return;
    }
    std::array<Word, 20> terms{};
    std::copy_n(job.rule.terms.begin(), terms.size(), terms.begin());
    if (job.rule.is_life) {
        walk(job, Life{});
    } else if (rule.neighborhood.shape == Shape::box) {
        walk(job, Counted<Shape::box>{terms});
    } else if (rule.neighborhood.shape == Shape::hexagon) {
        walk(job, Counted<Shape::hexagon>{terms});
    } else {
        walk(job, Counted<Shape::diamond>{terms});
    }
}

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::cpu {

HWY_EXPORT(step_flat);

void step_flat(const StepJob& job) {
    HWY_DYNAMIC_DISPATCH(step_flat)(job);
}

} // namespace chromalife::cpu
#endif
