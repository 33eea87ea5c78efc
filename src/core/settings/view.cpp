#include "core/settings/view.hpp"

#include <cmath>
#include <numbers>

namespace chromalife {
namespace {

Index coordinate(double value) {
    constexpr auto furthest = static_cast<double>(max_coordinate);
    return std::llround(std::clamp(value, -furthest, furthest));
}

/// From one row of hexagons to the next.
constexpr double row_height = std::numbers::sqrt3 / 2;

/// The width and height that some cells take, in widths of a cell.
Position drawn_size(Lattice lattice, Size cells) {
    const auto width = static_cast<double>(cells.width);
    const auto height = static_cast<double>(cells.height);
    return lattice == Lattice::square ? Position{width, height}
                                      : Position{width + (height - 1) / 2, (height + 1.0 / 3) * row_height};
}

} // namespace

Position drawn_at(Lattice lattice, Position cell) {
    return lattice == Lattice::square ? cell : Position{cell.x - cell.y / 2, cell.y * row_height};
}

Position drawn_from(Lattice lattice, Position drawn) {
    return lattice == Lattice::square ? drawn : Position{drawn.x + drawn.y / row_height / 2, drawn.y / row_height};
}

Position Placement::corner() const {
    const auto [right, down] = slip.value_or(Position{});
    return {static_cast<double>(left) + right, static_cast<double>(top) + down};
}

Position Placement::cell_at(Position pixel) const {
    return drawn_from(lattice, {(pixel.x - corner().x) / zoom, (pixel.y - corner().y) / zoom});
}

Position Placement::pixel_at(Position cell) const {
    const Position drawn = drawn_at(lattice, cell);
    return {drawn.x * zoom + corner().x, drawn.y * zoom + corner().y};
}

Position Placement::cell_under(Position pixel) const {
    const Position at = cell_at(pixel);
    if (lattice == Lattice::square) {
        return at;
    }
    // A hexagon holds the places nearest to its middle. shaders/render/flat.frag does the same on the device.
    const auto nearest_in_row = [&](double y) { return Position{std::floor(at.x - (at.y - y) / 2) + 0.5, y}; };
    const double row_above = std::floor(at.y - 0.5) + 0.5;
    return std::ranges::min(nearest_in_row(row_above), nearest_in_row(row_above + 1), {}, [&](Position middle) {
        const Position apart = drawn_at(lattice, {at.x - middle.x, at.y - middle.y});
        return std::hypot(apart.x, apart.y);
    });
}

Box Placement::visible(const Box& within, Index z) const {
    const double overhang = lattice == Lattice::square ? 0 : 0.25;
    const Position first = cell_at({0, 0});
    const Position last = cell_at({static_cast<double>(frame.width), static_cast<double>(frame.height)});
    const Point origin{coordinate(std::floor(first.x - overhang)), coordinate(std::floor(first.y - overhang)), z};
    const Size size{coordinate(std::ceil(last.x + overhang)) - origin.x,
                    coordinate(std::ceil(last.y + overhang)) - origin.y};
    return intersection({origin, size}, within);
}

Placement place(const View& view, const Box& subject, Frame frame) {
    const Position cells{static_cast<double>(subject.size.width), static_cast<double>(subject.size.height)};
    const Position pixels{static_cast<double>(frame.width), static_cast<double>(frame.height)};
    const Position size = drawn_size(view.lattice, subject.size);
    const auto [containing, covering] = std::minmax({pixels.x / size.x, pixels.y / size.y});
    const double zoom = view.zoom ? *view.zoom * zoom_scale(view, frame)
                                  : (view.fit == Fit::cover || view.fills_screen ? covering : containing);
    const Position center =
        drawn_at(view.lattice, view.center.value_or(Position{static_cast<double>(subject.origin.x) + cells.x / 2,
                                                             static_cast<double>(subject.origin.y) + cells.y / 2}));
    const Position exact{pixels.x / 2 - center.x * zoom, pixels.y / 2 - center.y * zoom};
    const Position rounded{std::floor(exact.x + 0.5), std::floor(exact.y + 0.5)};
    Placement placement{frame, zoom, coordinate(rounded.x), coordinate(rounded.y), view.lattice};
    if (view.is_gliding) {
        placement.slip = {exact.x - rounded.x, exact.y - rounded.y};
    }
    return placement;
}

double next_zoom(double zoom, bool closer) {
    const double octave = std::exp2(std::floor(std::log2(zoom * (closer ? 1.001 : 0.999))));
    if (closer) {
        return zoom * 1.001 < 1.5 * octave ? 1.5 * octave : 2 * octave;
    }
    return zoom * 0.999 > 1.5 * octave ? 1.5 * octave : octave;
}

double roomy_zoom(double fitted) {
    return std::clamp(next_zoom(0.95 * fitted, false), min_zoom, closest_fit);
}

View as_in_window(View view, const Box& cells) {
    constexpr Frame frame{1280, 720};
    view.frame = frame;
    view.zoom = roomy_zoom(place(view, cells, frame).zoom);
    if (view.finish.highlight == 0 && !view.forgoes_highlight) {
        view.finish.highlight = 1;
    }
    return view;
}

double zoom_scale(const View& view, Frame frame) {
    const auto [width, height] = view.zoom_frame.value_or(frame);
    return !view.zoom_frame ? 1
                            : std::min(static_cast<double>(frame.width) / static_cast<double>(width),
                                       static_cast<double>(frame.height) / static_cast<double>(height));
}

View with_framing_stated(View view, const Box& subject, Frame frame) {
    const auto middle = [](Index first, Index length) {
        return static_cast<double>(first) + static_cast<double>(length) / 2;
    };
    const auto [first, size] = subject;
    const Spot spot{middle(first.x, size.width), middle(first.y, size.height), middle(first.z, size.depth)};
    view.zoom = view.zoom.value_or(place(view, subject, frame).zoom / zoom_scale(view, frame));
    view.center = view.center.value_or(Position{spot[0], spot[1]});
    view.look_at = view.look_at.value_or(spot);
    return view;
}

View for_any_frame(View view, Frame frame) {
    if (view.zoom) {
        view.zoom = std::clamp(*view.zoom * zoom_scale(view, frame), min_zoom, max_zoom);
    }
    view.zoom_frame = frame;
    return view;
}

Frame picture_frame(const View& view, Size subject, int dimensions) {
    if (view.frame || view.zoom_frame || !is_flat(view, dimensions)) {
        return view.frame.value_or(view.zoom_frame.value_or(Frame{960, 540}));
    }
    const auto pixels = [&](double cells) { return std::max<Index>(1, coordinate(cells * view.zoom.value_or(1))); };
    const Position size = drawn_size(view.lattice, subject);
    return {pixels(size.x), pixels(size.y)};
}

} // namespace chromalife
