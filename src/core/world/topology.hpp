#pragma once

#include "core/world/edges.hpp"

#include <optional>

namespace chromalife {

/// One direction of a world.
struct Axis {
    Index length;
    /// Whether its end is joined straight to its start. In a twisted world, none is.
    bool is_loop;
    /// Whether it has no ends. Its length is then only that of the box in which a soup and rain fall, from 0 on.
    bool is_infinite = false;

    /// The coordinate inside the world that stands for any other. There is none beyond a dead edge.
    [[nodiscard]] constexpr std::optional<Index> locate(Index place) const {
        if (is_infinite || (place >= 0 && place < length)) {
            return place;
        }
        return is_loop ? std::optional(wrapped(place, length)) : std::nullopt;
    }
};

/// How a world's edges join. Engines ask it what lies outside the world, and never look at Edges themselves.
class Topology {
public:
    Topology(Size size, const Edges& edges);

    /// If so, each axis by itself has dead ends, and only cell_at() knows what lies beyond them.
    [[nodiscard]] constexpr bool is_twisted() const { return edges_.is_twisted(); }

    /// The cell that is seen at a place, inside the world or outside it. There is none beyond a dead edge. A
    /// cross-surface and a sphere reach only one cell outside.
    [[nodiscard]] std::optional<Point> cell_at(Point place) const {
        if (is_twisted()) {
            return across_twist(place);
        }
        const auto column = x.locate(place.x);
        const auto row = y.locate(place.y);
        const auto layer = z.locate(place.z);
        return column && row && layer ? std::optional(Point{*column, *row, *layer}) : std::nullopt;
    }

    Axis x;
    Axis y;
    Axis z;

private:
    [[nodiscard]] Point across_twist(Point place) const;

    Edges edges_;
};

} // namespace chromalife
