#pragma once

#include "core/world/world.hpp"

#include <span>

namespace chromalife {

/// A turn or a reflection of each layer of cells.
struct Isometry {
    /// First x and y may change places. Then each is multiplied by its sign, and its offset added.
    bool swaps_axes = false;
    Point signs{1, 1};
    Point offset;

    [[nodiscard]] Point operator()(Point cell) const {
        return {offset.x + signs.x * (swaps_axes ? cell.y : cell.x),
                offset.y + signs.y * (swaps_axes ? cell.x : cell.y), cell.z};
    }
    [[nodiscard]] Box operator()(const Box& box) const;
    [[nodiscard]] Isometry inverse() const;
};

/// The turns and reflections of a world's symmetry, starting with the one that moves nothing. A cell's *images* are the
/// places inside the world that they take it to.
[[nodiscard]] std::vector<Isometry> isometries_of(const World& world);

/// The last of a cell's images within a box, in reading order. All of them take their state from that one.
[[nodiscard]] Point last_image(std::span<const Isometry> isometries, Point cell, const Box& within);

[[nodiscard]] constexpr bool has_quarter_turns(Symmetry symmetry) {
    return symmetry == Symmetry::rotate4 || symmetry == Symmetry::octo;
}

/// The images of a cell that lies on no axis.
[[nodiscard]] int order_of(Symmetry symmetry);

/// The soup for another seed. A symmetric one that is full would be the same again, so it is thinned out.
[[nodiscard]] Soup reseeded_soup(const World& world);

} // namespace chromalife
