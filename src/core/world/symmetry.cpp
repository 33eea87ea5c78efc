#include "core/world/symmetry.hpp"

namespace chromalife {
namespace {

/// About (0, 0).
std::vector<Isometry> group_of(Symmetry symmetry) {
    constexpr Isometry mirror{.signs = {-1, 1}};
    constexpr Isometry flip{.signs = {1, -1}};
    constexpr Isometry half_turn{.signs = {-1, -1}};
    constexpr Isometry right_turn{.swaps_axes = true, .signs = {-1, 1}};
    constexpr Isometry left_turn{.swaps_axes = true, .signs = {1, -1}};
    constexpr Isometry diagonal{.swaps_axes = true};
    constexpr Isometry other_diagonal{.swaps_axes = true, .signs = {-1, -1}};
    switch (symmetry) {
    case Symmetry::none:
        break;
    case Symmetry::mirror:
        return {{}, mirror};
    case Symmetry::quad:
        return {{}, mirror, flip, half_turn};
    case Symmetry::rotate2:
        return {{}, half_turn};
    case Symmetry::rotate4:
        return {{}, half_turn, right_turn, left_turn};
    case Symmetry::octo:
        return {{}, mirror, flip, half_turn, right_turn, left_turn, diagonal, other_diagonal};
    }
    return {Isometry{}};
}

} // namespace

Box Isometry::operator()(const Box& box) const {
    const Point a = (*this)(box.origin);
    const Point b = (*this)(Point{box.end().x - 1, box.end().y - 1});
    const auto [width, height, depth] = box.size;
    return {{std::min(a.x, b.x), std::min(a.y, b.y), a.z}, swaps_axes ? Size{height, width, depth} : box.size};
}

Isometry Isometry::inverse() const {
    Isometry back{swaps_axes, swaps_axes ? Point{signs.y, signs.x} : signs, {}};
    const Point drift = back(offset);
    back.offset = {-drift.x, -drift.y};
    return back;
}

std::vector<Isometry> isometries_of(const World& world) {
    // A quarter turn takes cells to cells only if both sides are even or both odd. So the longer may lose its last
    // line.
    const Size size = world.size;
    const bool is_uneven = has_quarter_turns(world.symmetry) && (size.width + size.height) % 2 != 0;
    const Point spare{is_uneven && size.width > size.height ? 1 : 0, is_uneven && size.height > size.width ? 1 : 0};
    const Point twice_middle{size.width - 1 - spare.x, size.height - 1 - spare.y};

    std::vector<Isometry> isometries;
    for (Isometry isometry : group_of(world.symmetry)) {
        const Point turned = isometry(twice_middle);
        isometry.offset = {(twice_middle.x - turned.x) / 2, (twice_middle.y - turned.y) / 2};
        isometries.push_back(isometry);
        // On a torus, that line is reflected over the edge and onto itself.
        const Point lap{isometry.signs.x < 0 ? spare.x * size.width : 0,
                        isometry.signs.y < 0 ? spare.y * size.height : 0};
        if (world.edges == Edges::wrap && !isometry.swaps_axes && lap != Point{}) {
            isometry.offset = {isometry.offset.x + lap.x, isometry.offset.y + lap.y};
            isometries.push_back(isometry);
        }
    }
    return isometries;
}

Point last_image(std::span<const Isometry> isometries, Point cell, const Box& within) {
    Point last = cell;
    for (const Isometry& isometry : isometries) {
        if (const Point image = isometry(cell);
            (image.y > last.y || (image.y == last.y && image.x > last.x)) && within.contains(image)) {
            last = image;
        }
    }
    return last;
}

int order_of(Symmetry symmetry) {
    return static_cast<int>(group_of(symmetry).size());
}

Soup reseeded_soup(const World& world) {
    Soup soup = world.soup;
    if (world.symmetry != Symmetry::none && soup.density == 1) {
        soup.density = Soup{}.density;
        soup.side = std::min(3 * soup.side, max_side_2d);
    }
    return soup;
}

} // namespace chromalife
