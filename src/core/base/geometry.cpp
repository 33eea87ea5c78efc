#include "core/base/geometry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife {

Box intersection(const Box& a, const Box& b) {
    const Point first{std::max(a.origin.x, b.origin.x), std::max(a.origin.y, b.origin.y),
                      std::max(a.origin.z, b.origin.z)};
    const auto length = [](Index from, Index end_a, Index end_b) {
        return std::max<Index>(0, std::min(end_a, end_b) - from);
    };
    return {first,
            {length(first.x, a.end().x, b.end().x), length(first.y, a.end().y, b.end().y),
             length(first.z, a.end().z, b.end().z)}};
}

Box box_around(const Box& a, const Box& b) {
    if (a.empty() || b.empty()) {
        return a.empty() ? b : a;
    }
    const Point first{std::min(a.origin.x, b.origin.x), std::min(a.origin.y, b.origin.y),
                      std::min(a.origin.z, b.origin.z)};
    return {first,
            {std::max(a.end().x, b.end().x) - first.x, std::max(a.end().y, b.end().y) - first.y,
             std::max(a.end().z, b.end().z) - first.z}};
}

std::vector<Box> chunks(const Box& box, Index max_cells) {
    std::vector<Box> pieces;
    if (box.empty()) {
        return pieces;
    }
    const Index rows = std::max<Index>(1, max_cells / box.size.width);
    const Size piece{box.size.width, std::min(rows, box.size.height), std::max<Index>(1, rows / box.size.height)};
    for (Index z = box.origin.z; z < box.end().z; z += piece.depth) {
        for (Index y = box.origin.y; y < box.end().y; y += piece.height) {
            pieces.push_back(intersection(box, {{box.origin.x, y, z}, piece}));
        }
    }
    return pieces;
}

std::vector<Index> sides(Size size, int dimensions) {
    std::vector<Index> lengths{size.width, size.height, size.depth};
    lengths.resize(dimensions);
    return lengths;
}

std::string to_string(Size size, int dimensions) {
    return fmt::to_string(fmt::join(sides(size, dimensions), "x"));
}

} // namespace chromalife
