// Arithmetic on vectors of cells, a bit each. Highway includes this once for every instruction set.
// Locals that hold vectors are not const in the kernels: g++ 12 keeps const aggregates on the stack.
#if defined(CHROMALIFE_BIT_SLICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CHROMALIFE_BIT_SLICES_INL
#undef CHROMALIFE_BIT_SLICES_INL
#else
#define CHROMALIFE_BIT_SLICES_INL
#endif

#include "engine/cells/cpu/kernels.hpp"

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace chromalife::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<Word, vector_words>;
using Bits = hn::Vec<Words>;
inline constexpr auto lanes = static_cast<Index>(hn::MaxLanes(Words{}));

HWY_INLINE Bits load(const Word* from) {
    return hn::LoadU(Words{}, from);
}

HWY_INLINE void store(Bits bits, Word* to) {
    hn::StoreU(bits, Words{}, to);
}

/// A number from 0 to 3 for each cell.
struct Pair {
    Bits low;
    Bits high;
};

HWY_INLINE Pair add(Bits a, Bits b) {
    return {a ^ b, a & b};
}

HWY_INLINE Pair add(Bits a, Bits b, Bits c) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // The majority is one instruction here, and Highway has no name for it.
    return {hn::Xor3(a, b, c), Bits{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, 0xe8)}};
#else
    Bits either = a ^ b;
    return {either ^ c, hn::OrAnd(a & b, c, either)};
#endif
}

/// The four binary digits of the sum of three pairs, lowest first.
HWY_INLINE std::array<Bits, 4> add(Pair a, Pair b, Pair c) {
    Pair ones = add(a.low, b.low, c.low);
    Pair twos = add(a.high, b.high, c.high);
    Pair second = add(ones.high, twos.low);
    Pair third = add(second.high, twos.high);
    return {ones.low, second.low, third.low, third.high};
}

/// Evaluates the first `count` of CompiledRule::terms. bits[i] holds digit i of each cell's index into the table.
template <std::size_t count>
HWY_INLINE Bits evaluate(const Word* terms, const Bits* bits) {
    if constexpr (count == 1) {
        return hn::Set(Words{}, *terms);
    } else {
        constexpr std::size_t half = std::bit_floor(count - 1);
        return evaluate<half>(terms, bits) ^
               (bits[std::countr_zero(half)] & evaluate<count - half>(terms + half, bits));
    }
}

/// Cells with their neighbors in the row.
struct Row {
    Bits west;
    Bits cells;
    Bits east;
};

/// Loads a vector that touches neither end of a row.
struct InnerColumn {
    [[nodiscard]] HWY_INLINE static Row load_row(const Word* at) {
        Bits cells = load(at);
        return {hn::ShiftLeft<1>(cells) | hn::ShiftRight<63>(load(at - 1)), cells,
                hn::ShiftRight<1>(cells) | hn::ShiftLeft<63>(load(at + 1))};
    }
    [[nodiscard]] HWY_INLINE static Bits clip(Bits cells) { return cells; }
};

/// Loads words that take nothing from one another.
struct LoneColumn {
    [[nodiscard]] HWY_INLINE static Row load_row(const Word* at) {
        Bits cells = load(at);
        return {cells + cells, cells, hn::ShiftRight<1>(cells)};
    }
    [[nodiscard]] HWY_INLINE static Bits clip(Bits cells) { return cells; }
};

/// Loads any vector of a layer. Each word may start or end a row, so it reads both ways and masks.
class SeamColumn {
public:
    HWY_INLINE SeamColumn(const StepJob& job, Index word)
        : inside_(load(&job.seams.inside[word])), from_previous_(load(&job.seams.from_previous[word])),
          from_next_(load(&job.seams.from_next[word])), from_row_end_(load(&job.seams.from_row_end[word])),
          from_row_start_(load(&job.seams.from_row_start[word])), last_word_((job.layout.width - 1) / word_cells),
          last_bit_(static_cast<int>((job.layout.width - 1) % word_cells)) {}

    [[nodiscard]] HWY_INLINE Row load_row(const Word* at) const {
        Bits cells = load(at);
        Bits west = hn::OrAnd(hn::ShiftLeft<1>(cells), hn::ShiftRight<63>(load(at - 1)), from_previous_);
        Bits east = hn::OrAnd(hn::ShiftRight<1>(cells), hn::ShiftLeft<63>(load(at + 1)), from_next_);
        return {hn::OrAnd(west, hn::ShiftRightSame(load(at + last_word_), last_bit_), from_row_end_), cells,
                hn::OrAnd(east, hn::ShiftLeftSame(load(at - last_word_), last_bit_), from_row_start_)};
    }
    [[nodiscard]] HWY_INLINE Bits clip(Bits cells) const { return cells & inside_; }

private:
    Bits inside_;
    Bits from_previous_;
    Bits from_next_;
    Bits from_row_end_;
    Bits from_row_start_;
    Index last_word_;
    int last_bit_;
};

} // namespace chromalife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
