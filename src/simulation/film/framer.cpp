#include "simulation/film/framer.hpp"

#include <cmath>

namespace chromalife::film {
namespace {

/// The closest zoom at which a view with a frame and a center shows all of some cells.
double zoom_to_hold(const View& view, const Box& cells) {
    const Position center = view.center.value();
    double zoom = max_zoom;
    for (const Index x : {cells.origin.x, cells.end().x}) {
        for (const Index y : {cells.origin.y, cells.end().y}) {
            const Position apart =
                drawn_at(view.lattice, {static_cast<double>(x) - center.x, static_cast<double>(y) - center.y});
            zoom = std::min({zoom, static_cast<double>(view.frame->width) / 2 / std::abs(apart.x),
                             static_cast<double>(view.frame->height) / 2 / std::abs(apart.y)});
        }
    }
    return zoom;
}

} // namespace

View Framer::follow(const View& view, const Box& cells) {
    constexpr double share_a_frame = 0.06;
    constexpr double fullest = 0.85;
    const bool is_first = seen_.empty();
    seen_ = box_around(seen_, cells);
    View wanted = as_in_window(view, seen_);
    wanted = with_framing_stated(wanted, seen_, *wanted.frame);
    if (is_first) {
        zoom_ = *wanted.zoom;
        center_ = *wanted.center;
    }
    View shown = wanted;
    shown.center = center_;
    has_moved_ = has_moved_ || zoom_ > 0.96 * zoom_to_hold(shown, seen_);
    if (has_moved_) {
        center_ = {std::lerp(center_.x, wanted.center->x, share_a_frame),
                   std::lerp(center_.y, wanted.center->y, share_a_frame)};
        shown.center = center_;
        zoom_ *= std::pow(std::min(1.0, fullest * zoom_to_hold(wanted, seen_) / zoom_), share_a_frame);
        zoom_ = std::max(cells.empty() ? zoom_ : std::min(zoom_, zoom_to_hold(shown, cells)), min_zoom);
    }
    shown.zoom = zoom_;
    shown.is_gliding = shown.is_gliding || has_moved_;
    return shown;
}

} // namespace chromalife::film
