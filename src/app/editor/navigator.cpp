#include "app/editor/navigator.hpp"

#include <cmath>

namespace chromalife::editor {

double Navigator::fitting_zoom() const {
    return place({.lattice = view_.lattice}, subject_, frame_).zoom;
}

/// Puts `cell` at `pixel`. The middle of the frame stays over the world, so that it cannot be lost from sight.
void Navigator::pin(Position cell, Position pixel, double zoom) {
    const auto within = [](double at, const Axis& axis) {
        return std::clamp(at, axis.is_infinite ? -max_center : 0,
                          axis.is_infinite ? max_center : static_cast<double>(axis.length));
    };
    const Position to_middle = drawn_from(view_.lattice, {(static_cast<double>(frame_.width) / 2 - pixel.x) / zoom,
                                                          (static_cast<double>(frame_.height) / 2 - pixel.y) / zoom});
    view_.zoom = std::clamp(zoom / zoom_scale(view_, frame_), min_zoom, max_zoom);
    view_.center = {within(cell.x + to_middle.x, world_.topology().x),
                    within(cell.y + to_middle.y, world_.topology().y)};
}

void Navigator::zoom_by(Position pixel, int steps) {
    if (!shows_flat()) {
        approach(std::pow(0.9, steps));
        return;
    }
    double zoom = place(view_, subject_, frame_).zoom;
    for (int i = 0; i < std::abs(steps); ++i) {
        zoom = next_zoom(zoom, steps > 0);
    }
    zoom_to(pixel, zoom);
}

void Navigator::zoom_times(Position pixel, double factor) {
    shows_flat() ? zoom_to(pixel, place(view_, subject_, frame_).zoom * factor) : approach(1 / factor);
}

void Navigator::approach(double share_of_distance) {
    double& distance = view_.camera.distance;
    distance = std::clamp(distance * share_of_distance, Camera::min_distance, Camera::max_distance);
}

void Navigator::zoom_to(Position pixel, double zoom) {
    const double farthest = world_.is_unbounded() ? min_zoom : std::clamp(fitting_zoom() / 4, min_zoom, 1.0);
    pin(place(view_, subject_, frame_).cell_at(pixel), pixel, std::clamp(zoom, farthest, max_zoom));
}

void Navigator::zoom_to_cells(Position pixel) {
    if (!world_.is_unbounded() && fitting_zoom() >= 1) {
        view_.zoom = 1 / zoom_scale(view_, frame_);
        view_.center.reset();
    } else {
        pin(place(view_, subject_, frame_).cell_at(pixel), pixel, 1);
    }
}

void Navigator::drag_by(Position pixels) {
    if (shows_flat()) {
        const Placement placement = place(view_, subject_, frame_);
        pin(placement.cell_at({0, 0}), pixels, std::clamp(placement.zoom, min_zoom, max_zoom));
        return;
    }
    Camera& camera = view_.camera;
    const double degrees_per_pixel = 180 / static_cast<double>(frame_.height);
    camera.yaw = std::remainder(camera.yaw - pixels.x * degrees_per_pixel, 360);
    camera.pitch = std::clamp(camera.pitch + pixels.y * degrees_per_pixel, -Camera::max_pitch, Camera::max_pitch);
}

void Navigator::fit() {
    view_.zoom.reset();
    view_.center.reset();
    view_.look_at.reset();
    view_.camera.distance = Camera{}.distance;
}

void Navigator::hold_still() {
    if (world_.is_unbounded() && !(view_.zoom && view_.center)) {
        settle_on(subject_);
    }
}

void Navigator::close_in_on(const Box& pattern) {
    if (shows_flat() && !view_.zoom && !view_.center && place(view_, pattern, frame_).zoom > 2 * fitting_zoom() &&
        fitting_zoom() < closest_fit) {
        settle_on(pattern);
    }
}

void Navigator::look_at(const Box& cells) {
    view_.zoom.reset();
    view_.center.reset();
    settle_on(cells);
}

void Navigator::settle_on(const Box& cells) {
    if (frame_.width * frame_.height == 0) {
        return;
    }
    const Placement fitted = place(view_, cells, frame_);
    const Position middle{static_cast<double>(frame_.width) / 2, static_cast<double>(frame_.height) / 2};
    pin(fitted.cell_at(middle), middle, view_.zoom ? fitted.zoom : roomy_zoom(fitted.zoom));
}

void Navigator::move_plane(Index layers) {
    Index& plane = view_.slice ? *view_.slice : view_.cut.position;
    plane = std::clamp<Index>(plane + layers, 0, sides(world_.size, 3)[view_.slice ? 2 : view_.cut.axis] - 1);
}

} // namespace chromalife::editor
