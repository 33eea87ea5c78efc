#pragma once

#include "core/base/geometry.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace chromalife {

inline constexpr int max_radius = 500;

enum class Shape {
    box,
    diamond,
    hexagon,
    circle,
    euclidean,
    cross,
    saltire,
    star,
    hash,
    checkerboard,
    aligned_checkerboard,
    asterisk,
    tripod,
    custom,
    // In three dimensions, all of radius 1:
    cube,
    faces,
    corners,
    edges,
};

/// The cells that a cell counts. The cell itself is never one of them.
struct Neighborhood {
    Shape shape = Shape::box;
    int radius = 1;
    /// For the custom shape: the square of side 2 * radius + 1, row by row.
    std::vector<bool> mask;

    [[nodiscard]] int dimensions() const { return shape >= Shape::cube ? 3 : 2; }
    [[nodiscard]] bool contains(Point offset) const;
    [[nodiscard]] std::vector<Point> offsets() const;
    [[nodiscard]] int size() const;
    bool operator==(const Neighborhood&) const = default;
};

/// The letter that follows N in Golly's notation for a 2D shape, and back.
[[nodiscard]] char shape_letter(Shape shape);
[[nodiscard]] std::optional<Shape> shape_of_letter(char letter);

/// The same cells under the first shape that describes them, so that equal neighborhoods compare equal.
[[nodiscard]] Neighborhood simplified(const Neighborhood& neighborhood);

/// A run of cells in row `dy` that enters or leaves a count when its cell moves down one row. With prefix(y, x) the
/// live cells of row y left of x, the count changes by prefix(dy, plus) - prefix(dy, minus).
struct Span {
    int dy;
    int plus;
    int minus;
};

/// The top and bottom outline of the offsets that are counted, which lie within a radius. A full box has two spans.
[[nodiscard]] std::vector<Span> outline(int radius, const std::function<bool(Point)>& is_counted);

} // namespace chromalife
