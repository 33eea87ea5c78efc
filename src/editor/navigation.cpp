#include "editor/navigation.hpp"

#include <cmath>

namespace chromalife::viewer {
namespace {

/// The next of 1, 1.5, 2, 3, 4, 6, ... and their like below 1, which keep cells on whole pixels.
double next_zoom(double zoom, bool closer) {
    const double octave = std::exp2(std::floor(std::log2(zoom * (closer ? 1.001 : 0.999))));
    if (closer) {
        return zoom * 1.001 < 1.5 * octave ? 1.5 * octave : 2 * octave;
    }
    return zoom * 0.999 > 1.5 * octave ? 1.5 * octave : octave;
}

/// Puts `cell` at `pixel`. The middle of the frame stays over the world, so that it cannot be lost from sight.
void pin(Settings& settings, Frame frame, Position cell, Position pixel, double zoom) {
    const auto middle = [&](double at, double from, Index pixels, Index cells) {
        return std::clamp(at + (static_cast<double>(pixels) / 2 - from) / zoom, 0.0, static_cast<double>(cells));
    };
    settings.view.zoom = zoom;
    settings.view.center = {middle(cell.x, pixel.x, frame.width, settings.world.size.width),
                            middle(cell.y, pixel.y, frame.height, settings.world.size.height)};
}

bool shows_flat(const Settings& settings) {
    return is_flat(settings.view, settings.world.dimensions());
}

} // namespace

void zoom_by(Settings& settings, Frame frame, Position pixel, int steps) {
    if (!shows_flat(settings)) {
        double& distance = settings.view.camera.distance;
        distance = std::clamp(distance * std::pow(0.9, steps), Camera::min_distance, Camera::max_distance);
        return;
    }
    const Placement placement = place(settings.view, settings.world.size, frame);
    double zoom = placement.zoom;
    for (int i = 0; i < std::abs(steps); ++i) {
        zoom = next_zoom(zoom, steps > 0);
    }
    const double farthest = std::clamp(place({}, settings.world.size, frame).zoom / 4, min_zoom, 1.0);
    pin(settings, frame, placement.cell_at(pixel), pixel, std::clamp(zoom, farthest, max_zoom));
}

void zoom_to_cells(Settings& settings, Frame frame, Position pixel) {
    const Size size = settings.world.size;
    if (size.width <= frame.width && size.height <= frame.height) {
        settings.view.zoom = 1;
        settings.view.center.reset();
    } else {
        pin(settings, frame, place(settings.view, size, frame).cell_at(pixel), pixel, 1);
    }
}

void drag_by(Settings& settings, Frame frame, Position pixels) {
    if (shows_flat(settings)) {
        const Placement placement = place(settings.view, settings.world.size, frame);
        pin(settings, frame, placement.cell_at({0, 0}), pixels, std::clamp(placement.zoom, min_zoom, max_zoom));
        return;
    }
    Camera& camera = settings.view.camera;
    const double degrees_per_pixel = 180 / static_cast<double>(frame.height);
    camera.yaw = std::remainder(camera.yaw - pixels.x * degrees_per_pixel, 360);
    camera.pitch = std::clamp(camera.pitch + pixels.y * degrees_per_pixel, -Camera::max_pitch, Camera::max_pitch);
}

void fit(View& view) {
    view.zoom.reset();
    view.center.reset();
    view.camera.distance = Camera{}.distance;
}

void move_plane(Settings& settings, Index layers) {
    View& view = settings.view;
    Index& plane = view.slice ? *view.slice : view.cut.position;
    plane = std::clamp<Index>(plane + layers, 0, sides(settings.world.size, 3)[view.slice ? 2 : view.cut.axis] - 1);
}

} // namespace chromalife::viewer
