#include "engine/plane/sparse_cells.hpp"

#include "core/world/extent.hpp"
#include "engine/cells/packed/plan.hpp"
#include "engine/packed_cells.hpp"

namespace chromalife::plane {

void read_states(const SparseCells& cells, const Rule& rule, const Box& box, std::span<std::uint8_t> states) {
    PackedCells packed(box, StateCode(rule));
    for (int plane = 0; plane < packed.planes(); ++plane) {
        cells.load_plane(plane, packed.groups(), packed.plane(plane));
    }
    packed.unpack(states);
}

std::optional<std::vector<Box>> squares_near_cells(const SparseCells& cells, const World& world, Index side,
                                                   Index distance, Index most) {
    std::vector<Box> found;
    const Box bounds = cells.bounds();
    if (bounds.empty()) {
        return found;
    }
    for (std::vector open{squares_touching(surroundings(world, bounds, distance), side)}; !open.empty();) {
        const auto [first, size] = open.back();
        const Box box = intersection(cells_of_squares(open.back(), side), extent_of(world));
        open.pop_back();
        if (!cells.has_cells_in(surroundings(world, box, distance))) {
            continue;
        }
        if (size.width > size.height) {
            open.push_back({{first.x + size.width / 2, first.y}, {size.width - size.width / 2, size.height}});
            open.push_back({first, {size.width / 2, size.height}});
        } else if (size.height > 1) {
            open.push_back({{first.x, first.y + size.height / 2}, {size.width, size.height - size.height / 2}});
            open.push_back({first, {size.width, size.height / 2}});
        } else if (std::ssize(found) < most) {
            found.push_back(box);
        } else {
            return std::nullopt;
        }
    }
    return found;
}

} // namespace chromalife::plane
