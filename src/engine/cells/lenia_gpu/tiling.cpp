#include "engine/cells/lenia_gpu/tiling.hpp"

#include "engine/cells/lenia_gpu/tile.hpp"

#include <set>

namespace chromalife::lenia_gpu {

Box Tiling::box(Index tile) const {
    return intersection(world_,
                        cells_of_squares({{tile % squares_.size.width, tile / squares_.size.width}, {1, 1}}, side_));
}

std::vector<Index> Tiling::touching(const Box& cells, bool wraps) const {
    const Box seen = wraps ? cells : intersection(cells, world_);
    const auto along = [&](Index first, Index end, Index length) {
        std::set<Index> found;
        for (Index place = first; place < end;) {
            const Index cell = wrapped(place, length);
            found.insert(cell / side_);
            place += std::min(round_up(cell + 1, side_), length) - cell;
        }
        return found;
    };
    std::vector<Index> tiles;
    const std::set<Index> columns = along(seen.origin.x, seen.end().x, world_.size.width);
    for (const Index row : along(seen.origin.y, seen.end().y, world_.size.height)) {
        for (const Index column : columns) {
            tiles.push_back(squares_.offset_of({column, row}));
        }
    }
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
