#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cells/lenia_cpu/kernels.cpp"
#include <hwy/foreach_target.h> // Compiles this file once for every instruction set.

#include "engine/cells/lenia_cpu/kernels.hpp"

#include <hwy/highway.h>

// A kernel is the same to the left and right and above and below, so four cells are added before they are weighed.
// The work goes down a strip of the block that is one vector wide:
//   1. For two distances x and x + 1, the cells that far to the left and right are added, into the halves of a word.
//      Each row is folded like this once, for all the rows and kernels that need it.
//   2. The folded rows at -y and y are added, and one instruction weighs both halves and adds them up.
// So it takes three instructions for eight cells of a kernel.
HWY_BEFORE_NAMESPACE();
namespace chromalife::lenia_cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::int32_t, most_lanes>;
using Bytes = hn::Rebind<std::uint8_t, Words>;
using Floats = hn::Rebind<float, Words>;
using Vector = hn::Vec<Words>;
constexpr auto lanes = static_cast<Index>(hn::MaxLanes(Words{}));
/// The rows whose sums stay in registers.
constexpr Index rows_at_once = 8;

HWY_INLINE Vector load_levels(const std::uint8_t* levels) {
    return hn::PromoteTo(Words{}, hn::LoadU(Bytes{}, levels));
}

/// For each word, the sum of the products of its halves.
HWY_INLINE Vector weigh(Vector pairs, Vector weights) {
#if HWY_TARGET == HWY_SCALAR
    const Vector low = hn::Set(Words{}, 0xffff);
    return (pairs & low) * (weights & low) + hn::ShiftRight<16>(pairs) * hn::ShiftRight<16>(weights);
#else
    const hn::Repartition<std::int16_t, Words> halves;
    Vector rest = hn::Zero(Words{});
    const Vector sum = hn::ReorderWidenMulAccumulate(Words{}, hn::BitCast(halves, pairs), hn::BitCast(halves, weights),
                                                     hn::Zero(Words{}), rest);
    return hn::RearrangeToOddPlusEven(sum, rest);
#endif
}

/// Each cell with the one after it in the high half of its word, and that one with the cell in its own.
void pair_up(const Window& window, std::int32_t* rightward, std::int32_t* leftward) {
    const std::uint8_t* const levels = window.levels.data();
    for (Index i = 0, cells = window.side * window.side; i < cells; i += lanes) {
        const Vector left = load_levels(levels + i);
        const Vector right = load_levels(levels + i + 1);
        hn::Store(left | hn::ShiftLeft<16>(right), Words{}, rightward + i);
        hn::Store(right | hn::ShiftLeft<16>(left), Words{}, leftward + i);
    }
}

/// `folded` and `sums` hold a vector for each row, and both point to the block's first.
HWY_INLINE void add_columns(const PairedKernel::Columns& columns, const std::int32_t* folded, std::int32_t* sums) {
    const std::int32_t* const weights = columns.weights.data();
    const Index count = std::ssize(columns.weights);
    for (Index row = 0; row < block_side; row += rows_at_once) {
        std::array<Vector, rows_at_once> totals;
        for (Index i = 0; i < rows_at_once; ++i) {
            totals[i] = hn::Load(Words{}, sums + (row + i) * lanes);
        }
        const std::int32_t* above = folded + (row - columns.first_row) * lanes;
        const std::int32_t* below = folded + (row + columns.first_row) * lanes;
        // Two distances at a time, since one row's nearer cells are the next one's further.
        for (Index y = 0; y < count; y += 2, above -= 2 * lanes, below += 2 * lanes) {
            const Vector near_weights = hn::Set(Words{}, weights[y]);
            const Vector far_weights = hn::Set(Words{}, weights[y + 1]);
            Vector far_above = hn::Load(Words{}, above - lanes);
            Vector near_below = hn::Load(Words{}, below);
            for (Index i = 0; i < rows_at_once; ++i) {
                const Vector near_above = hn::Load(Words{}, above + i * lanes);
                const Vector far_below = hn::Load(Words{}, below + (i + 1) * lanes);
                totals[i] += weigh(near_above + near_below, near_weights) + weigh(far_above + far_below, far_weights);
                far_above = near_above;
                near_below = far_below;
            }
        }
        for (Index i = 0; i < rows_at_once; ++i) {
            hn::Store(totals[i], Words{}, sums + (row + i) * lanes);
        }
    }
}

HWY_INLINE void look_up(const KernelTable& table, const std::int32_t* sums, std::int32_t* changes) {
    const Vector lowest = hn::Set(Words{}, table.lowest_sum);
    const Vector highest = hn::Set(Words{}, table.highest_sum);
    const Vector at_lowest = hn::Set(Words{}, table.changes.front());
    const Vector at_highest = hn::Set(Words{}, table.changes.back());
    for (Index row = 0; row < block_side; ++row, changes += block_side) {
        const Vector sum = hn::Load(Words{}, sums + row * lanes);
        const auto is_above = sum > lowest;
        Vector change = hn::IfThenElse(is_above, at_highest, at_lowest);
        // A gather is slow, and most sums lie outside the bump.
        if (!hn::AllFalse(Words{}, hn::And(is_above, sum < highest))) {
            const Vector entry = hn::ShiftRightSame(hn::Min(hn::Max(sum, lowest), highest) - lowest, table.shift);
            change = hn::GatherIndex(Words{}, table.changes.data(), entry);
        }
        hn::StoreU(hn::LoadU(Words{}, changes) + change, Words{}, changes);
    }
}

/// The furthest row that any of the kernels weighs in a pair of columns, or -1.
Index furthest_row(std::span<const PairedKernel> kernels, Index pair) {
    Index rows = 0;
    for (const PairedKernel& kernel : kernels) {
        if (pair < std::ssize(kernel.columns)) {
            rows = std::max<Index>(rows, kernel.columns[pair].first_row + std::ssize(kernel.columns[pair].weights));
        }
    }
    return rows - 1;
}

} // namespace

void add_changes(const Window& window, std::span<const PairedKernel> kernels, std::int32_t* scratch,
                 PerChannel<PerCell<std::int32_t>>& changes) {
    const Index side = window.side;
    const Index window_words = round_up(side * side, most_lanes);
    std::int32_t* const rightward = scratch;
    std::int32_t* const leftward = rightward + window_words;
    std::int32_t* const folded = leftward + window_words + window.margin * lanes;
    std::int32_t* const sums = leftward + window_words + side * lanes;
    constexpr Index strip_words = block_side * lanes;

    pair_up(window, rightward, leftward);
    for (Index x = 0; x < block_side; x += lanes) {
        std::fill_n(sums, std::ssize(kernels) * strip_words, 0);
        for (Index pair = 0; 2 * pair < window.margin; ++pair) {
            const Index reach = furthest_row(kernels, pair);
            for (Index y = -reach; reach >= 0 && y < block_side + reach; ++y) {
                const Index cell = (window.margin + y) * side + window.margin + x;
                hn::Store(hn::LoadU(Words{}, rightward + cell + 2 * pair) +
                              hn::LoadU(Words{}, leftward + cell - 2 * pair - 1),
                          Words{}, folded + y * lanes);
            }
            for (Index i = 0; i < std::ssize(kernels); ++i) {
                if (pair < std::ssize(kernels[i].columns)) {
                    add_columns(kernels[i].columns[pair], folded, sums + i * strip_words);
                }
            }
        }
        for (Index i = 0; i < std::ssize(kernels); ++i) {
            look_up(kernels[i].table, sums + i * strip_words, &changes[kernels[i].table.target][x]);
        }
    }
}

void apply_changes(const PerCell<std::uint8_t>& levels, const PerCell<std::int32_t>& changes,
                   PerCell<std::uint8_t>& next) {
    const Vector half = hn::Set(Words{}, 1 << (change_bits - 1));
    for (Index i = 0; i < block_cells; i += lanes) {
        const Vector level =
            load_levels(&levels[i]) + hn::ShiftRight<change_bits>(hn::LoadU(Words{}, &changes[i]) + half);
        hn::StoreU(hn::DemoteTo(Bytes{}, level), Bytes{}, &next[i]); // It saturates.
    }
}

bool fade_trails(const PerCell<std::uint8_t>& levels, const PerCell<std::uint8_t>* before, int full, float loss,
                 PerCell<float>& trails) {
    auto brightest = hn::Zero(Floats{});
    for (Index i = 0; i < block_cells; i += lanes) {
        const Vector level = load_levels(&levels[i]);
        const auto old = hn::LoadU(Floats{}, &trails[i]);
        auto trail = hn::Max(hn::ConvertTo(Floats{}, level) / hn::Set(Floats{}, static_cast<float>(full)),
                             old - hn::Set(Floats{}, loss));
        if (before != nullptr) {
            trail = hn::IfThenElse(hn::RebindMask(Floats{}, level == load_levels(&(*before)[i])), old, trail);
        }
        hn::StoreU(trail, Floats{}, &trails[i]);
        brightest = hn::Max(brightest, trail);
    }
    return !hn::AllTrue(Floats{}, brightest == hn::Zero(Floats{}));
}

} // namespace chromalife::lenia_cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chromalife::lenia_cpu {

HWY_EXPORT(add_changes);
HWY_EXPORT(apply_changes);
HWY_EXPORT(fade_trails);

PairedKernel::PairedKernel(KernelTable whole_table) : table(std::move(whole_table)) {
    for (int x = 0; x <= table.radius; x += 2) {
        const auto weights_in = [&](int y) { return table.weight(x, y) | table.weight(x + 1, y) << 16; };
        int end = table.radius + 1;
        while (end > 0 && weights_in(end - 1) == 0) {
            --end;
        }
        Columns& pair = columns.emplace_back();
        while (pair.first_row < end && weights_in(pair.first_row) == 0) {
            ++pair.first_row;
        }
        for (int y = pair.first_row; y < end; y += 2) {
            pair.weights.insert(pair.weights.end(), {weights_in(y), weights_in(y + 1)});
        }
    }
}

Index scratch_words(const Window& window, Index kernels) {
    return 2 * round_up(window.side * window.side, most_lanes) + (window.side + kernels * block_side) * most_lanes;
}

void add_changes(const Window& window, std::span<const PairedKernel> kernels, std::int32_t* scratch,
                 PerChannel<PerCell<std::int32_t>>& changes) {
    HWY_DYNAMIC_DISPATCH(add_changes)(window, kernels, scratch, changes);
}

void apply_changes(const PerCell<std::uint8_t>& levels, const PerCell<std::int32_t>& changes,
                   PerCell<std::uint8_t>& next) {
    HWY_DYNAMIC_DISPATCH(apply_changes)(levels, changes, next);
}

bool fade_trails(const PerCell<std::uint8_t>& levels, const PerCell<std::uint8_t>* before, int full, float loss,
                 PerCell<float>& trails) {
    return HWY_DYNAMIC_DISPATCH(fade_trails)(levels, before, full, loss, trails);
}

} // namespace chromalife::lenia_cpu
#endif
