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
        : high_(majority(a.high, b.high, b.low)), middle_(majority_against(a.high, b.high, b.low)),
          low_(majority(a.low, b.low, middle_)), odd_(a.low ^ b.low) {}

    /// `cells` are one of the two rows, and `outer` the sums of the row on its other side.
    [[nodiscard]] HWY_INLINE Bits decide(Bits cells, Pair outer) const {
        return just_one(high_, outer.high, majority(middle_, low_, outer.low)) & ((odd_ ^ outer.low) | cells);
    }

private:
    [[nodiscard]] HWY_INLINE static Bits majority(Bits a, Bits b, Bits c) { return add(a, b, c).high; }
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    /// With the opposite of `c`.
    [[nodiscard]] HWY_INLINE static Bits majority_against(Bits a, Bits b, Bits c) {
        return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, 0xd4)};
    }
    [[nodiscard]] HWY_INLINE static Bits just_one(Bits a, Bits b, Bits c) {
        return Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, 0x16)};
    }
#else
    [[nodiscard]] HWY_INLINE static Bits majority_against(Bits a, Bits b, Bits c) {
        return (a & b) | hn::AndNot(c, a ^ b);
    }
    [[nodiscard]] HWY_INLINE static Bits just_one(Bits a, Bits b, Bits c) { return (a | b) ^ (c | (a & b)); }
#endif

    Bits high_;
    Bits middle_;
    Bits low_;
    Bits odd_;
};

struct Life {
    [[nodiscard]] HWY_INLINE static Sums summarize(const Row& row) { return Counted<Shape::box>::summarize(row); }
};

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

/// Rows that follow one another at one distance.
struct EvenRows {
    const Word* first;
    Index stride;
    std::size_t count;

    [[nodiscard]] const Word* operator[](std::size_t row) const { return first + static_cast<Index>(row) * stride; }
    [[nodiscard]] std::size_t size() const { return count; }
};

/// `rows` points at the strip's rows and at the one above and below it.
template <typename Kind, typename Column, typename Rows>
HWY_INLINE void walk_column(const Kind& kind, const Column& column, Rows rows, Index word, Word* next, Index stride) {
    auto above = kind.summarize(column.load_row(rows[0] + word));
    auto here = kind.summarize(column.load_row(rows[1] + word));
    for (std::size_t row = 2; row < rows.size(); ++row) {
        auto below = kind.summarize(column.load_row(rows[row] + word));
        store(column.clip(kind.decide(above, here, below)), next);
        next += stride;
        above = here;
        here = below;
    }
}

template <typename Column, typename Rows>
HWY_INLINE void walk_column(const Life& /*kind*/, const Column& column, Rows rows, Index word, Word* next,
                            Index stride) {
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
    if (job.lone_words > 0) {
        const EvenRows rows{job.present + (job.first_layer - 1) * stride, stride,
                            static_cast<std::size_t>(job.end_layer - job.first_layer + 2)};
        Word* const next = job.next + job.first_layer * stride;
        for (Index word = 0, words = job.lone_words; word < words; word += lanes) {
            walk_column(kind, LoneColumn{}, rows, word, next + word, stride);
        }
        return;
    }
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

constexpr Index hands = 8;
constexpr Index vector_bytes = lanes * Index{sizeof(Word)};

HWY_INLINE Bits load_at_byte(const Word* row, Index byte) {
    return load(reinterpret_cast<const Word*>(reinterpret_cast<const char*>(row) + byte));
}

/// Loads a vector of one hand, given how many bytes away its neighbors lie.
struct HandColumn {
    Index west;
    Index east;

    [[nodiscard]] HWY_INLINE Row load_row(const Word* at) const {
        return {load_at_byte(at, west), load(at), load_at_byte(at, east)};
    }
    [[nodiscard]] HWY_INLINE static Bits clip(Bits cells) { return cells; }
};

/// The same for the first vector of the first hand, or the last of the last. Its outermost byte has its neighbors at
/// the other end of the next part.
template <bool is_first>
class OuterHandColumn {
public:
    HWY_INLINE OuterHandColumn(HandColumn column, Index hand_bytes, bool is_loop)
        : column_(column), far_(is_first ? hands * hand_bytes - 1 : 1 - hands * hand_bytes), byte_(outer_byte(0xff)),
          shifted_(outer_byte(is_first ? 0xfe : 0x7f)), wrapped_(is_loop ? byte_ ^ shifted_ : hn::Zero(Words{})) {}

    [[nodiscard]] HWY_INLINE Row load_row(const Word* at) const {
        Row row = column_.load_row(at);
        Bits far = load_at_byte(at, far_);
        Bits& outer = is_first ? row.west : row.east;
        outer = hn::OrAnd(hn::AndNot(byte_, outer), is_first ? far + far : hn::ShiftRight<1>(far), shifted_);
        outer = hn::OrAnd(outer, is_first ? hn::ShiftRight<7>(far) : hn::ShiftLeft<7>(far), wrapped_);
        return row;
    }
    [[nodiscard]] HWY_INLINE static Bits clip(Bits cells) { return cells; }

private:
    [[nodiscard]] HWY_INLINE static Bits outer_byte(Word bits) {
        std::array<Word, lanes> words{};
        (is_first ? words.front() : words.back()) = is_first ? bits : bits << 56;
        return load(words.data());
    }

    HandColumn column_;
    Index far_;
    Bits byte_;
    Bits shifted_;
    Bits wrapped_;
};

/// Calls `visit(byte)` with the start of each vector of a hand. The last may overlap the one before.
template <typename Visit>
HWY_INLINE void for_each_vector(Index hand_bytes, Visit visit) {
    for (Index byte = 0; byte < hand_bytes; byte += vector_bytes) {
        visit(std::min(byte, hand_bytes - vector_bytes));
    }
}

template <typename Rows>
HWY_INLINE void walk_hands(const Layout& layout, Rows rows, Word* next) {
    const Index hand_bytes = layout.width / word_cells;
    const Index stride = layout.layer_words;
    const bool is_loop = layout.topology.x.is_loop;
    for_each_vector(hand_bytes, [&](Index byte) HWY_ATTR {
        for (Index hand = 0; hand < hands; ++hand) {
            const Index word = (hand * hand_bytes + byte) / Index{sizeof(Word)};
            const HandColumn column{hand > 0 ? -hand_bytes : (hands - 1) * hand_bytes - 1,
                                    hand < hands - 1 ? hand_bytes : 1 - (hands - 1) * hand_bytes};
            if (hand == 0 && byte == 0) {
                walk_column(Life{}, OuterHandColumn<true>(column, hand_bytes, is_loop), rows, word, next + word,
                            stride);
            } else if (hand == hands - 1 && byte == hand_bytes - vector_bytes) {
                walk_column(Life{}, OuterHandColumn<false>(column, hand_bytes, is_loop), rows, word, next + word,
                            stride);
            } else {
                walk_column(Life{}, column, rows, word, next + word, stride);
            }
        }
    });
}

HWY_NOINLINE void walk_interleaved(const StepJob& job) {
    // So little is left to do for a row that starting a column weighs more, and so would looking up each row.
    constexpr Index longest_strip = 2 * strip_rows;
    const Index stride = job.layout.layer_words;
    for (Index first = job.first_layer, count = 0; first < job.end_layer; first += count) {
        count = std::min({longest_strip, job.end_layer - first, job.layout.layers - 1 - first});
        if (first > 0 && count > 0) {
            walk_hands(job.layout, EvenRows{job.layer(first - 1), stride, static_cast<std::size_t>(count + 2)},
                       job.next + first * stride);
        } else {
            count = 1;
            walk_hands(job.layout, std::array{job.layer(first - 1), job.layer(first), job.layer(first + 1)},
                       job.next + first * stride);
        }
    }
}

/// Exchanges the bits of `low` whose place in their byte has `distance` set with those of `high` that do not.
template <int distance>
HWY_INLINE void swap_bits(Bits& low, Bits& high, Word without_distance) {
    Bits different = (hn::ShiftRight<distance>(low) ^ high) & hn::Set(Words{}, without_distance);
    high ^= different;
    low ^= hn::ShiftLeft<distance>(different);
}

} // namespace

bool gains_by_interleaving(const Layout& layout, const CompiledRule& rule) {
    const Index hand_bytes = layout.width / word_cells;
    // Any other rule spends most of its time elsewhere. Hands are whole words, and must nearly fill their vectors.
    return rule.is_life && rule.rule.states == 2 && layout.width % (hands * word_cells) == 0 &&
           hand_bytes >= vector_bytes && 7 * round_up(hand_bytes, vector_bytes) <= 8 * hand_bytes;
}

// It transposes each 8x8 matrix of bits that the same byte of eight vectors holds.
void interleave(const Layout& layout, const Word* from, Word* to, Index first_row, Index end_row) {
    const Index hand_words = layout.width / word_cells / hands;
    for (Index row = first_row; row < end_row; ++row) {
        for_each_vector(hand_words * Index{sizeof(Word)}, [&](Index byte) HWY_ATTR {
            const Index first = row * layout.layer_words + byte / Index{sizeof(Word)};
            std::array<Bits, hands> bits{};
            for (Index hand = 0; hand < hands; ++hand) {
                bits[hand] = load(from + first + hand * hand_words);
            }
            for (const Index low : {0, 2, 4, 6}) {
                swap_bits<1>(bits[low], bits[low + 1], 0x5555'5555'5555'5555);
            }
            for (const Index low : {0, 1, 4, 5}) {
                swap_bits<2>(bits[low], bits[low + 2], 0x3333'3333'3333'3333);
            }
            for (const Index low : {0, 1, 2, 3}) {
                swap_bits<4>(bits[low], bits[low + 4], 0x0f0f'0f0f'0f0f'0f0f);
            }
            for (Index hand = 0; hand < hands; ++hand) {
                store(bits[hand], to + first + hand * hand_words);
            }
        });
    }
}

void step_flat(const StepJob& job) {
    const Rule& rule = job.rule.rule;
    if (job.is_interleaved) {
        walk_interleaved(job);
        return;
    }
    if (job.rule.kind == StepKind::arranged) {
        walk(job, Tabled{job.rule.terms.data()});
        return;
    }
    if (job.rule.is_life) {
        walk(job, Life{});
        return;
    }
    std::array<Word, 20> terms{};
    std::copy_n(job.rule.terms.begin(), terms.size(), terms.begin());
    if (rule.neighborhood.shape == Shape::box) {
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

HWY_EXPORT(gains_by_interleaving);
HWY_EXPORT(interleave);
HWY_EXPORT(step_flat);

bool gains_by_interleaving(const Layout& layout, const CompiledRule& rule) {
    return HWY_DYNAMIC_DISPATCH(gains_by_interleaving)(layout, rule);
}

void interleave(const Layout& layout, const Word* from, Word* to, Index first_row, Index end_row) {
    HWY_DYNAMIC_DISPATCH(interleave)(layout, from, to, first_row, end_row);
}

void step_flat(const StepJob& job) {
    HWY_DYNAMIC_DISPATCH(step_flat)(job);
}

} // namespace chromalife::cpu
#endif
