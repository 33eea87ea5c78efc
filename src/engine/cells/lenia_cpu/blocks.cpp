#include "engine/cells/lenia_cpu/blocks.hpp"

#include <algorithm>
#include <bit>

namespace chromalife::lenia_cpu {

void Levels::survey(const BlockGrid& grid, Index block) {
    PerCell<std::uint8_t>& levels = blocks[block];
    const auto [corner, size] = grid.part_in_world(block);
    for (Index y = 0; y < block_side && size.cells() < block_cells; ++y) {
        std::fill(levels.begin() + y * block_side + (y < size.height ? size.width : 0),
                  levels.begin() + (y + 1) * block_side, 0);
    }

    static_assert(block_side == 64, "a word has a bit for each row or column");
    std::uint64_t rows = 0;
    std::array<std::uint8_t, block_side> in_column{};
    for (Index y = 0; y < block_side; ++y) {
        std::uint8_t in_row = 0;
        for (Index x = 0; x < block_side; ++x) {
            in_row |= levels[y * block_side + x];
            in_column[x] |= levels[y * block_side + x];
        }
        rows |= std::uint64_t{in_row != 0} << y;
    }
    std::uint64_t columns = 0;
    for (Index x = 0; x < block_side; ++x) {
        columns |= std::uint64_t{in_column[x] != 0} << x;
    }
    const auto length = [](std::uint64_t bits) { return block_side - std::countl_zero(bits) - std::countr_zero(bits); };
    occupied[block] = rows == 0 ? Box{}
                                : Box{{corner.x + std::countr_zero(columns), corner.y + std::countr_zero(rows)},
                                      {length(columns), length(rows)}};
}

void Levels::clear(Index block) {
    if (!occupied[block].empty()) {
        blocks[block].fill(0);
        occupied[block] = {};
    }
}

} // namespace chromalife::lenia_cpu
