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

/// A box of places in which some cells of the world are seen side by side, perhaps mirrored.
struct WorldImage {
    Box places;
    /// The cell at its first place, and the way to the next cell along each axis: 1, or -1 in a mirror.
    Point first;
    Point step{1, 1};

    [[nodiscard]] Box cells() const {
        return {{step.x > 0 ? first.x : first.x + 1 - places.size.width,
                 step.y > 0 ? first.y : first.y + 1 - places.size.height},
                places.size};
    }
    [[nodiscard]] Point place_of(Point cell) const {
        return {places.origin.x + (cell.x - first.x) * step.x, places.origin.y + (cell.y - first.y) * step.y};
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

    /// Cuts a box of places into WorldImages, and calls `visit` with each. The world is flat and bounded, and on a
    /// cross-surface or a sphere the box lies inside it.
    template <typename Visit>
    void for_each_image(Box places, const Visit& visit) const {
        if (edges_ == Edges::dead) {
            places = intersection(places, whole({x.length, y.length}));
        }
        while (!places.empty()) {
            const WorldImage image = first_image(places);
            const Size size = image.places.size;
            visit(image);
            for_each_image({{image.places.end().x, places.origin.y}, {places.size.width - size.width, size.height}},
                           visit);
            places = {{places.origin.x, image.places.end().y}, {places.size.width, places.size.height - size.height}};
        }
    }

    Axis x;
    Axis y;
    Axis z;

private:
    [[nodiscard]] Point across_twist(Point place) const;
    /// The largest that starts in the corner of a box.
    [[nodiscard]] WorldImage first_image(const Box& places) const;

    Edges edges_;
};

} // namespace chromalife
