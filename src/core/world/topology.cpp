#include "core/world/topology.hpp"

namespace chromalife {
namespace {

Axis axis_of(Index length, Edges::Along along, const Edges& edges) {
    const bool is_infinite = edges == Edges::infinite || (along != Edges::Along::neither && along == edges.endless);
    return {.length = length,
            .is_loop = edges.kind == Edges::Kind::wrap && !edges.is_twisted() && !is_infinite,
            .is_infinite = is_infinite};
}

constexpr Point transposed(Point place) {
    return {place.y, place.x, place.z};
}

/// On a Klein bottle or a shifted torus whose seam lies along x.
Point across_seam(Point place, Index width, Index height, const Edges& edges) {
    const Index crossings = floor_div(place.y, height);
    if (edges.kind == Edges::Kind::wrap) {
        place.x += crossings * edges.shift;
    } else if (crossings % 2 != 0) {
        place.x = width - 1 - place.x - edges.shift; // As bgolly runs it. The pictures in Golly's help add the shift.
    }
    return {wrapped(place.x, width), wrapped(place.y, height)};
}

} // namespace

Topology::Topology(Size size, const Edges& edges)
    : x(axis_of(size.width, Edges::Along::x, edges)), y(axis_of(size.height, Edges::Along::y, edges)),
      z(axis_of(size.depth, Edges::Along::neither, edges)), edges_(edges) {}

Point Topology::across_twist(Point place) const {
    if (edges_.seam == Edges::Along::x) {
        return across_seam(place, x.length, y.length, edges_);
    }
    if (edges_.seam == Edges::Along::y) {
        return transposed(across_seam(transposed(place), y.length, x.length, edges_));
    }
    const Point nearest{std::clamp<Index>(place.x, 0, x.length - 1), std::clamp<Index>(place.y, 0, y.length - 1)};
    if ((nearest.x != place.x) == (nearest.y != place.y)) {
        return nearest; // Beyond its corner, a corner cell sees itself.
    }
    return edges_ == Edges::sphere ? transposed(nearest) : Point{x.length - 1 - nearest.x, y.length - 1 - nearest.y};
}

WorldImage Topology::first_image(const Box& places) const {
    const Point corner = places.origin;
    const Point first = cell_at(corner).value();
    const auto direction = [&](Edges::Along along, Index across, const Axis& other) -> Index {
        const bool is_mirrored =
            edges_.kind == Edges::Kind::klein && edges_.seam == along && floor_div(across, other.length) % 2 != 0;
        return is_mirrored ? -1 : 1;
    };
    const Point step{direction(Edges::Along::x, corner.y, y), direction(Edges::Along::y, corner.x, x)};
    const Size room{step.x > 0 ? x.length - first.x : first.x + 1, step.y > 0 ? y.length - first.y : first.y + 1};
    return {intersection(places, {corner, room}), first, step};
}

} // namespace chromalife
