#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/hashlife/leaf_step.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/hashlife/leaf_rule.hpp"

#include <hwy/highway.h>

// Locals that hold vectors are not const: g++ 12 keeps const aggregates on the stack.
HWY_BEFORE_NAMESPACE();
namespace chromalife::hashlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A lane is a row of 32 cells.
using Lanes = hn::CappedTag<std::uint32_t, 8>;
using Rows = hn::Vec<Lanes>;
constexpr std::size_t lanes = hn::MaxLanes(Lanes{});
constexpr std::size_t row_pairs = leaf_side;
constexpr std::size_t bands = row_pairs / lanes;

/// One bit of each of 32x32 cells. Vector 2i has the even rows of band i, and vector 2i + 1 its odd rows, so half of
/// the vertical neighbors share a lane. Each generation spoils one more cell at each edge.
using Square = std::array<Rows, 2 * bands>;

HWY_INLINE Square load_square(const std::array<const LeafPlane*, 4>& leaves, int plane) {
    Rows low_half = hn::Set(Lanes{}, 0xffff);
    Square square;
    for (std::size_t band = 0; band < bands; ++band) {
        const std::size_t left = band < bands / 2 ? 0 : 2;
        const std::size_t word = band * lanes % (row_pairs / 2);
        Rows west = hn::LoadU(Lanes{}, &leaves[left][plane].words[word]);
        Rows east = hn::LoadU(Lanes{}, &leaves[left + 1][plane].words[word]);
        square[2 * band] = hn::OrAnd(hn::ShiftLeft<16>(east), west, low_half);
        square[2 * band + 1] = hn::ShiftRight<16>(west) | hn::AndNot(low_half, east);
    }
    return square;
}

HWY_INLINE Rows choose(Rows condition, Rows if_set, Rows if_clear) {
    return if_clear ^ (condition & (if_set ^ if_clear));
}

HWY_INLINE void store_middle(const Square& square, LeafPlane& middle) {
    std::array<std::uint32_t, row_pairs> words;
    for (std::size_t band = 0; band < bands; ++band) {
        hn::StoreU(choose(hn::Set(Lanes{}, 0xffff), hn::ShiftRight<8>(square[2 * band]),
                          hn::ShiftLeft<8>(square[2 * band + 1])),
                   Lanes{}, &words[band * lanes]);
    }
    std::copy_n(&words[row_pairs / 4], middle.words.size(), middle.words.begin());
}

/// Moves each lane's row up by `by` lanes, round the ends.
template <std::size_t by>
HWY_INLINE Rows rotated(Rows rows) {
    Rows from = hn::Iota(Lanes{}, by) & hn::Set(Lanes{}, lanes - 1);
    return hn::TableLookupLanes(rows, hn::IndicesFromVec(Lanes{}, from));
}

/// The rows above a band's even ones.
HWY_INLINE Rows rows_above(const Square& square, std::size_t band) {
    Rows own = square[2 * band + 1];
    return rotated<lanes - 1>(band == 0 ? own
                                        : hn::IfThenElse(hn::FirstN(Lanes{}, lanes - 1), own, square[2 * band - 1]));
}

/// The rows below a band's odd ones.
HWY_INLINE Rows rows_below(const Square& square, std::size_t band) {
    Rows own = square[2 * band];
    return rotated<1>(band + 1 == bands ? own : hn::IfThenElse(hn::FirstN(Lanes{}, 1), square[2 * band + 2], own));
}

HWY_INLINE Rows majority(Rows a, Rows b, Rows c) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return Rows{_mm256_ternarylogic_epi32(a.raw, b.raw, c.raw, 0xe8)};
#else
    return hn::OrAnd(a & b, c, a ^ b);
#endif
}

/// A number from 0 to 3 for each cell.
struct Sum {
    Rows ones;
    Rows twos;
};

HWY_INLINE Sum add(Rows a, Rows b, Rows c) {
    return {hn::Xor3(a, b, c), majority(a, b, c)};
}

HWY_INLINE Sum sum_in_row(Rows rows) {
    return add(hn::ShiftLeft<1>(rows), rows, hn::ShiftRight<1>(rows));
}

/// The circuit of shaders/gpu/flat_rules.glsl, which says how it works.
HWY_INLINE Square favored_by_life(const Square& live) {
    Square favored;
    for (std::size_t band = 0; band < bands; ++band) {
        Sum even = sum_in_row(live[2 * band]);
        Sum odd = sum_in_row(live[2 * band + 1]);
        Rows high = majority(even.twos, odd.twos, odd.ones);
        Rows middle = majority(even.twos, odd.twos, hn::Not(odd.ones));
        Rows low = majority(even.ones, odd.ones, middle);
        const auto decide = [&](Rows cells, Rows beyond) HWY_ATTR {
            Sum outer = sum_in_row(beyond);
            Rows three_or_four = (high | outer.twos) ^ hn::OrAnd(majority(middle, low, outer.ones), high, outer.twos);
            return three_or_four & (hn::Xor3(even.ones, odd.ones, outer.ones) | cells);
        };
        favored[2 * band] = decide(live[2 * band], rows_above(live, band));
        favored[2 * band + 1] = decide(live[2 * band + 1], rows_below(live, band));
    }
    return favored;
}

HWY_INLINE Square favored_by_diagram(const LeafRule& rule, const Square& live) {
    std::array<Square, LeafRule::max_values> values;
    Square* const inputs = &values[LeafRule::first_input];
    for (std::size_t i = 0; i < live.size(); ++i) {
        values[0][i] = hn::Zero(Lanes{});
        values[1][i] = hn::Not(values[0][i]);
        std::array<Rows, 3> rows{i % 2 == 0 ? live[i + 1] : rows_below(live, i / 2), live[i],
                                 i % 2 == 0 ? rows_above(live, i / 2) : live[i - 1]};
        if (rule.kind == LeafRule::Kind::by_block) {
            for (std::size_t row = 0; row < rows.size(); ++row) {
                inputs[3 * row][i] = hn::ShiftRight<1>(rows[row]);
                inputs[3 * row + 1][i] = rows[row];
                inputs[3 * row + 2][i] = hn::ShiftLeft<1>(rows[row]);
            }
        } else {
            Sum below = sum_in_row(rows[0]);
            Sum here = sum_in_row(rows[1]);
            Sum above = sum_in_row(rows[2]);
            Sum ones = add(below.ones, here.ones, above.ones);
            Sum twos = add(below.twos, here.twos, above.twos);
            Rows carry = ones.twos & twos.ones;
            inputs[0][i] = live[i];
            inputs[1][i] = ones.ones;
            inputs[2][i] = ones.twos ^ twos.ones;
            inputs[3][i] = carry ^ twos.twos;
            inputs[4][i] = carry & twos.twos;
        }
    }
    Square* value = &values[LeafRule::first_choice];
    for (const auto [condition, if_set, if_clear] : rule.choices) {
        for (std::size_t i = 0; i < live.size(); ++i) {
            (*value)[i] = choose(values[condition][i], values[if_set][i], values[if_clear][i]);
        }
        ++value;
    }
    return values[rule.answer];
}

/// Dying cells block births and grow older, and live ones that are not favored join them.
HWY_INLINE void apply(const LeafRule& rule, const Square& favored, std::array<Square, max_planes>& planes) {
    for (std::size_t i = 0; i < favored.size(); ++i) {
        Rows dying = hn::Zero(Lanes{});
        for (int plane = 1; plane < rule.planes; ++plane) {
            dying = dying | planes[plane][i];
        }
        Rows carry = dying | hn::AndNot(favored[i], planes[0][i]);
        planes[0][i] = hn::AndNot(dying, favored[i]);
        Rows lasts = hn::Zero(Lanes{});
        for (int plane = 1; plane < rule.planes; ++plane) {
            Rows digit = planes[plane][i];
            planes[plane][i] = digit ^ carry;
            carry = carry & digit;
            const bool set_at_death = ((rule.states - 1) >> (plane - 1) & 1) != 0;
            lasts = lasts | (set_at_death ? hn::Not(planes[plane][i]) : planes[plane][i]);
        }
        for (int plane = 1; plane < rule.planes; ++plane) {
            planes[plane][i] = planes[plane][i] & lasts;
        }
    }
}

/// For each cell, the bit of the cell `dy` rows below it.
HWY_INLINE Square seen_at(const Square& square, int dy) {
    Square seen = square;
    for (std::size_t i = 0; i < square.size() && dy != 0; i += 2) {
        seen[i] = dy > 0 ? square[i + 1] : rows_above(square, i / 2);
        seen[i + 1] = dy > 0 ? rows_below(square, i / 2) : square[i];
    }
    return seen;
}

/// The cells in `some` or next to one, as far as the middle depends on them after `generations` more.
HWY_INLINE Square near_and_needed(const Square& some, int generations) {
    const auto margin = static_cast<std::uint32_t>(leaf_side / 2 - generations);
    Square above = seen_at(some, -1);
    Square below = seen_at(some, 1);
    Square cells;
    for (std::size_t i = 0; i < some.size(); ++i) {
        Rows y = hn::ShiftLeft<1>(hn::Iota(Lanes{}, static_cast<std::uint32_t>(i / 2 * lanes))) +
                 hn::Set(Lanes{}, static_cast<std::uint32_t>(i % 2));
        Rows column = above[i] | some[i] | below[i];
        cells[i] = hn::IfThenElseZero(hn::Lt(y - hn::Set(Lanes{}, margin), hn::Set(Lanes{}, 2 * (leaf_side - margin))),
                                      (hn::ShiftLeft<1>(column) | column | hn::ShiftRight<1>(column)) &
                                          hn::Set(Lanes{}, ~0U << margin & ~0U >> margin));
    }
    return cells;
}

/// A cell can change only if one beside it just has, or at first if one there is not dead.
HWY_NOINLINE void step_by_tree(const cpu::TreeJudge& judge, int generations, std::array<Square, max_planes>& planes) {
    cpu::TreeJudge::Values values;
    cpu::TreeJudge::Planes next;
    Square changed = planes[0];
    for (int plane = 1; plane < judge.planes; ++plane) {
        for (std::size_t i = 0; i < changed.size(); ++i) {
            changed[i] = changed[i] | planes[plane][i];
        }
    }
    for (; generations > 0; --generations) {
        Square open = near_and_needed(changed, generations - 1);
        const auto wanted = std::bit_cast<cpu::Slice>(open);
        if (std::ranges::all_of(wanted.words, [](cpu::Word word) { return word == 0; })) {
            return;
        }
        for (int plane = 0; plane < judge.planes; ++plane) {
            for (int dy = -1; dy <= 1; ++dy) {
                Square rows = seen_at(planes[plane], dy);
                Square west;
                Square east;
                for (std::size_t i = 0; i < rows.size(); ++i) {
                    west[i] = hn::ShiftLeft<1>(rows[i]);
                    east[i] = hn::ShiftRight<1>(rows[i]);
                }
                values[TreeCircuit::input(plane, {-1, dy})] = std::bit_cast<cpu::Slice>(west);
                values[TreeCircuit::input(plane, {0, dy})] = std::bit_cast<cpu::Slice>(rows);
                values[TreeCircuit::input(plane, {1, dy})] = std::bit_cast<cpu::Slice>(east);
            }
        }
        judge.judge(values, wanted, next);
        for (std::size_t i = 0; i < changed.size(); ++i) {
            changed[i] = hn::Zero(Lanes{});
            for (int plane = 0; plane < judge.planes; ++plane) {
                Rows flips = (std::bit_cast<Square>(next[plane])[i] ^ planes[plane][i]) & open[i];
                planes[plane][i] = planes[plane][i] ^ flips;
                changed[i] = changed[i] | flips;
            }
        }
    }
}

HWY_NOINLINE void step_any_rule(const LeafRule& rule, const std::array<const LeafPlane*, 4>& leaves, int generations,
                                LeafBuffer& middle) {
    std::array<Square, max_planes> planes;
    for (int plane = 0; plane < rule.planes; ++plane) {
        planes[plane] = load_square(leaves, plane);
    }
    if (rule.judge) {
        step_by_tree(*rule.judge, generations, planes);
    }
    for (; generations > 0 && !rule.judge; --generations) {
        apply(rule,
              rule.kind == LeafRule::Kind::life ? favored_by_life(planes[0]) : favored_by_diagram(rule, planes[0]),
              planes);
    }
    for (int plane = 0; plane < rule.planes; ++plane) {
        store_middle(planes[plane], middle[plane]);
    }
}

} // namespace

void step_leaves(const LeafRule& rule, const std::array<const LeafPlane*, 4>& leaves, int generations,
                 LeafBuffer& middle) {
    if (rule.kind != LeafRule::Kind::life || rule.planes > 1) {
        step_any_rule(rule, leaves, generations, middle);
        return;
    }
    Square live = load_square(leaves, 0);
    for (; generations > 0; --generations) {
        live = favored_by_life(live);
    }
    store_middle(live, middle[0]);
}

} // namespace chromalife::hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::hashlife {

HWY_EXPORT(step_leaves);

void step_leaves(const LeafRule& rule, const std::array<const LeafPlane*, 4>& leaves, int generations,
                 LeafBuffer& middle) {
    HWY_DYNAMIC_DISPATCH(step_leaves)(rule, leaves, generations, middle);
}

} // namespace chromalife::hashlife
#endif
