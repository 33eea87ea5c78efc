#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife {

/// A coordinate, a length or a number of cells.
using Index = std::int64_t;

inline constexpr int channel_count = 3;
inline constexpr std::array<std::string_view, channel_count> channel_names{"red", "green", "blue"};
template <typename T>
using PerChannel = std::array<T, channel_count>;

inline constexpr Index max_side_2d = 1'048'576;
inline constexpr Index max_side_3d = 2'048;

/// On an infinite side, no cell lies further than this from 0. The width of any box then fits in an Index.
inline constexpr Index max_coordinate = Index{1} << 61;

// These take values of either sign, and a positive divisor.

[[nodiscard]] constexpr Index floor_div(Index value, Index divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

[[nodiscard]] constexpr Index ceil_div(Index value, Index divisor) {
    return value / divisor + (value % divisor > 0 ? 1 : 0);
}

[[nodiscard]] constexpr Index round_down(Index value, Index multiple) {
    return floor_div(value, multiple) * multiple;
}

[[nodiscard]] constexpr Index round_up(Index value, Index multiple) {
    return ceil_div(value, multiple) * multiple;
}

/// The remainder in [0, period), also for a negative value.
[[nodiscard]] constexpr Index wrapped(Index value, Index period) {
    return (value % period + period) % period;
}

/// A cell. x grows to the right, y down and z away.
struct Point {
    Index x = 0;
    Index y = 0;
    Index z = 0;
    bool operator==(const Point&) const = default;
};

struct PointHash {
    [[nodiscard]] std::size_t operator()(Point point) const {
        return static_cast<std::size_t>(point.x) +
               0x9E37'79B9'7F4A'7C15U * static_cast<std::size_t>(point.y + 8191 * point.z);
    }
};

struct Size {
    Index width = 0;
    Index height = 0;
    Index depth = 1;

    [[nodiscard]] constexpr Index rows() const { return height * depth; }
    [[nodiscard]] constexpr Index cells() const { return width * rows(); }
    [[nodiscard]] constexpr Index longest_side() const { return std::max({width, height, depth}); }
    bool operator==(const Size&) const = default;
};

/// A block of cells. Values that belong to a box are stored with x running fastest, then y, then z.
struct Box {
    Point origin;
    Size size;

    [[nodiscard]] constexpr Point end() const {
        return {origin.x + size.width, origin.y + size.height, origin.z + size.depth};
    }
    [[nodiscard]] constexpr bool empty() const { return size.width <= 0 || size.height <= 0 || size.depth <= 0; }
    [[nodiscard]] constexpr bool contains(Point cell) const {
        return cell.x >= origin.x && cell.x < end().x && cell.y >= origin.y && cell.y < end().y && cell.z >= origin.z &&
               cell.z < end().z;
    }
    /// Where a cell of this box lies among the box's values.
    [[nodiscard]] constexpr Index offset_of(Point cell) const {
        return ((cell.z - origin.z) * size.height + cell.y - origin.y) * size.width + cell.x - origin.x;
    }
    bool operator==(const Box&) const = default;
};

[[nodiscard]] constexpr Box whole(Size size) {
    return {{}, size};
}

[[nodiscard]] constexpr Box moved(const Box& box, Point by) {
    return {{box.origin.x + by.x, box.origin.y + by.y, box.origin.z + by.z}, box.size};
}

/// With that much more on each side, in a flat world.
[[nodiscard]] constexpr Box widened(const Box& box, Size by) {
    return {{box.origin.x - by.width, box.origin.y - by.height, box.origin.z},
            {box.size.width + 2 * by.width, box.size.height + 2 * by.height}};
}

/// The squares of a grid that a flat box touches, by their columns and rows.
[[nodiscard]] constexpr Box squares_touching(const Box& box, Index side) {
    const Point first{floor_div(box.origin.x, side), floor_div(box.origin.y, side)};
    return {first,
            box.empty() ? Size{} : Size{ceil_div(box.end().x, side) - first.x, ceil_div(box.end().y, side) - first.y}};
}

/// The other way: the cells of some squares.
[[nodiscard]] constexpr Box cells_of_squares(const Box& squares, Index side) {
    return {{squares.origin.x * side, squares.origin.y * side},
            {squares.size.width * side, squares.size.height * side}};
}

[[nodiscard]] Box intersection(const Box& a, const Box& b);
/// The smallest box that holds two others.
[[nodiscard]] Box box_around(const Box& a, const Box& b);

/// Cuts a box into runs of whole rows, in storage order, for streaming. Each holds at most `max_cells`, or one row.
[[nodiscard]] std::vector<Box> chunks(const Box& box, Index max_cells = Index{1} << 20);

/// Calls `visit(Point)` with the first cell of each row of a box, in storage order.
template <typename Visit>
void for_each_row(const Box& box, Visit visit) {
    for (Index z = box.origin.z; z < box.end().z; ++z) {
        for (Index y = box.origin.y; y < box.end().y; ++y) {
            visit(Point{box.origin.x, y, z});
        }
    }
}

/// Calls `visit(Point)` with each cell of a box, in storage order.
template <typename Visit>
void for_each_cell(const Box& box, Visit visit) {
    for_each_row(box, [&](Point cell) {
        for (; cell.x < box.end().x; ++cell.x) {
            visit(cell);
        }
    });
}

/// Copies the cells of `box` between two arrays that each cover a box around it.
template <typename Value>
void copy_box(const Box& box, const Value* from, const Box& from_box, Value* to, const Box& to_box) {
    for_each_row(box, [&](Point row) {
        std::copy_n(from + from_box.offset_of(row), box.size.width, to + to_box.offset_of(row));
    });
}

/// The first two sides, or all three.
[[nodiscard]] std::vector<Index> sides(Size size, int dimensions);
/// "960x540", or "128x128x128" with three dimensions.
[[nodiscard]] std::string to_string(Size size, int dimensions);

} // namespace chromalife
