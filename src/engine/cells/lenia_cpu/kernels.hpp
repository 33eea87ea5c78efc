#pragma once

#include "core/rules/lenia_tables.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

/// Lenia's inner loops, for whichever instruction set the processor has.
namespace chromalife::lenia_cpu {

/// Cells are stored, stepped and skipped in square blocks.
inline constexpr Index block_side = 64;
inline constexpr Index block_cells = block_side * block_side;
template <typename Value>
using PerCell = std::array<Value, block_cells>;

/// The most 32-bit lanes that a vector is used with.
inline constexpr Index most_lanes = 16;

/// A kernel's weights in the order that they are used.
struct PairedKernel {
    explicit PairedKernel(KernelTable whole_table);

    /// Columns 2k and 2k + 1 of the quadrant, which one instruction multiplies and adds.
    struct Columns {
        /// The rows before this one have no weight.
        int first_row = 0;
        /// For an even number of rows: the first column's weight in the low half, and the second's in the high.
        std::vector<std::int32_t> weights;
    };

    KernelTable table;
    std::vector<Columns> columns;
};

/// One channel's cells in and around a block, row by row.
struct Window {
    /// Pairs of rows and columns reach one cell past an even radius.
    explicit Window(int radius)
        : margin(radius + 1), side(block_side + 2 * margin), levels(side * side + 2 * most_lanes) {}

    Index margin;
    Index side;
    /// With room for a vector to run over the end.
    std::vector<std::uint8_t> levels;
};

/// The words of scratch space that add_changes() needs.
[[nodiscard]] Index scratch_words(const Window& window, Index kernels);

/// Adds the changes that some kernels make of a window to those of their targets. `scratch` is aligned for any vector.
void add_changes(const Window& window, std::span<const PairedKernel> kernels, std::int32_t* scratch,
                 PerChannel<PerCell<std::int32_t>>& changes);

void apply_changes(const PerCell<std::uint8_t>& levels, const PerCell<std::int32_t>& changes,
                   PerCell<std::uint8_t>& next);

/// Takes the afterglow a generation on: everywhere, or with `before` only where the levels differ from those.
/// Returns whether any of it is left.
bool fade_trails(const PerCell<std::uint8_t>& levels, const PerCell<std::uint8_t>* before, int full, float loss,
                 PerCell<float>& trails);

} // namespace chromalife::lenia_cpu
