#include "core/rules/neighborhood.hpp"

#include <cstdlib>

namespace chromalife {
namespace {

/// In the order of Shape.
constexpr std::string_view shape_letters = "MNHC2+X*#BDA3@";

Box reach(const Neighborhood& neighborhood) {
    const Index radius = neighborhood.radius;
    const Index deep = neighborhood.dimensions() == 3 ? radius : 0;
    return {{-radius, -radius, -deep}, {2 * radius + 1, 2 * radius + 1, 2 * deep + 1}};
}

bool same_cells(const Neighborhood& a, const Neighborhood& b) {
    for (Index y = -a.radius; y <= a.radius; ++y) {
        for (Index x = -a.radius; x <= a.radius; ++x) {
            if (a.contains({x, y}) != b.contains({x, y})) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

bool Neighborhood::contains(Point offset) const {
    if (offset == Point{} || !reach(*this).contains(offset)) {
        return false;
    }
    const auto [x, y, z] = offset;
    const Index r = radius;
    const Index steps = std::abs(x) + std::abs(y) + std::abs(z);
    const bool on_axis = x == 0 || y == 0;
    const bool on_diagonal = std::abs(x) == std::abs(y);
    switch (shape) {
    case Shape::box:
    case Shape::cube:
        return true;
    case Shape::diamond:
    case Shape::faces:
        return steps <= r;
    case Shape::hexagon:
        return std::abs(x - y) <= r;
    case Shape::circle:
        return x * x + y * y <= r * r + r;
    case Shape::euclidean:
        return x * x + y * y <= r * r;
    case Shape::cross:
        return on_axis;
    case Shape::saltire:
        return on_diagonal;
    case Shape::star:
        return on_axis || on_diagonal;
    case Shape::hash:
        return std::abs(x) == 1 || std::abs(y) == 1;
    case Shape::checkerboard:
        return steps % 2 == 1;
    case Shape::aligned_checkerboard:
        return steps % 2 == 0;
    case Shape::asterisk:
        return on_axis || x == y;
    case Shape::tripod:
        return (on_axis && x + y < 0) || (x == y && x > 0);
    case Shape::custom:
        return mask[reach(*this).offset_of(offset)];
    case Shape::corners:
        return steps == 3;
    case Shape::edges:
        return steps == 2;
    }
    return false;
}

std::vector<Point> Neighborhood::offsets() const {
    std::vector<Point> result;
    for_each_cell(reach(*this), [&](Point offset) {
        if (contains(offset)) {
            result.push_back(offset);
        }
    });
    return result;
}

int Neighborhood::size() const {
    int count = 0;
    for_each_cell(reach(*this), [&](Point offset) { count += contains(offset) ? 1 : 0; });
    return count;
}

char shape_letter(Shape shape) {
    return shape_letters.at(static_cast<std::size_t>(shape));
}

std::optional<Shape> shape_of_letter(char letter) {
    const std::size_t position = shape_letters.find(letter);
    return position == std::string_view::npos ? std::nullopt : std::optional(static_cast<Shape>(position));
}

Neighborhood simplified(const Neighborhood& neighborhood) {
    for (int shape = 0; shape < static_cast<int>(std::min(neighborhood.shape, Shape::custom)); ++shape) {
        Neighborhood named{static_cast<Shape>(shape), neighborhood.radius, {}};
        if (same_cells(named, neighborhood)) {
            return named;
        }
    }
    return neighborhood;
}

std::vector<Span> outline(int radius, const std::function<bool(Point)>& is_counted) {
    const auto counted = [&](int x, int y) { return is_counted({x, y}) ? 1 : 0; };
    std::vector<Span> spans;
    for (int y = -radius - 1; y <= radius; ++y) {
        int run_start = 0;
        int run_change = 0;
        for (int x = -radius; x <= radius + 1; ++x) {
            // A row further up, this same cell lay at y + 1.
            const int change = counted(x, y) - counted(x, y + 1);
            if (change == run_change) {
                continue;
            }
            if (run_change != 0) {
                spans.push_back(run_change > 0 ? Span{y, x, run_start} : Span{y, run_start, x});
            }
            run_start = x;
            run_change = change;
        }
    }
    return spans;
}

} // namespace chromalife
