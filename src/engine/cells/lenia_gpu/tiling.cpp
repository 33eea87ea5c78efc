#include "engine/cells/lenia_gpu/tiling.hpp"

#include "engine/cells/lenia_gpu/tile.hpp"

namespace chromalife::lenia_gpu {

Box Tiling::box(Index tile) const {
    return intersection(world_,
                        cells_of_squares({{tile % squares_.size.width, tile / squares_.size.width}, {1, 1}}, side_));
}

std::vector<Index> Tiling::touching(const Box& cells) const {
    std::vector<Index> tiles;
    for_each_cell(squares_touching(intersection(cells, world_), side_),
                  [&](Point square) { tiles.push_back(squares_.offset_of(square)); });
    return tiles;
}

double Tiling::bytes_needed(bool has_trails) const {
    const Size last = box(count() - 1).size;
    const auto whole_columns = static_cast<double>(squares_.size.width - 1);
    const auto of_row = [&](Index height) {
        return whole_columns * Tile::bytes_needed({side_, height}, has_trails) +
               Tile::bytes_needed({last.width, height}, has_trails);
    };
    return static_cast<double>(squares_.size.height - 1) * of_row(side_) + of_row(last.height);
}

} // namespace chromalife::lenia_gpu
