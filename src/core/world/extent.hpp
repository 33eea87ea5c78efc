#pragma once

#include "core/world/world.hpp"

namespace chromalife {

/// All places where a cell can be. Along an infinite side it is too long to count its cells.
[[nodiscard]] Box extent_of(const World& world);

/// The cell that pattern files call (0, 0, 0): in the middle of a bounded side, and at 0 on an infinite one.
[[nodiscard]] Point middle_of(const World& world);

/// A box that holds every cell of a flat world within `distance` of a box. It is whole along a side that is a loop.
[[nodiscard]] Box surroundings(const World& world, const Box& box, Index distance);

/// The box made as wide as a side that is not infinite. An empty one becomes 0x0.
[[nodiscard]] Box across_bounded_side(const World& world, const Box& box);

/// A bounded world in which a piece of another can run by itself. It is a torus if the other has a loop. Where one of
/// its edges cuts through the other, what comes over it spoils only the piece's rim.
[[nodiscard]] World cut_out(World world, Size size);

} // namespace chromalife
