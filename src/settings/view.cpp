#include "settings/view.hpp"

#include <cmath>

namespace chromalife {

Position Placement::cell_at(Position pixel) const {
    return {(pixel.x - static_cast<double>(left)) / zoom, (pixel.y - static_cast<double>(top)) / zoom};
}

Position Placement::pixel_at(Position cell) const {
    return {cell.x * zoom + static_cast<double>(left), cell.y * zoom + static_cast<double>(top)};
}

Box Placement::visible(Size world, Index z) const {
    const Position first = cell_at({0, 0});
    const Position last = cell_at({static_cast<double>(frame.width), static_cast<double>(frame.height)});
    const Point origin{std::llround(std::floor(first.x)), std::llround(std::floor(first.y)), z};
    const Size size{std::llround(std::ceil(last.x)) - origin.x, std::llround(std::ceil(last.y)) - origin.y};
    return intersection({origin, size}, whole(world));
}

Placement place(const View& view, Size world, Frame frame) {
    const Position cells{static_cast<double>(world.width), static_cast<double>(world.height)};
    const Position pixels{static_cast<double>(frame.width), static_cast<double>(frame.height)};
    const double zoom = view.zoom.value_or(std::min(pixels.x / cells.x, pixels.y / cells.y));
    const Position center = view.center.value_or(Position{cells.x / 2, cells.y / 2});
    const auto corner = [&](double length, double middle) {
        return std::llround(std::floor(length / 2 - middle * zoom + 0.5));
    };
    return {frame, zoom, corner(pixels.x, center.x), corner(pixels.y, center.y)};
}

Frame picture_frame(const View& view, Size world, int dimensions) {
    if (view.frame || !is_flat(view, dimensions)) {
        return view.frame.value_or(Frame{960, 540});
    }
    const auto pixels = [&](Index cells) {
        return std::max<Index>(1, std::llround(static_cast<double>(cells) * view.zoom.value_or(1)));
    };
    return {pixels(world.width), pixels(world.height)};
}

} // namespace chromalife
