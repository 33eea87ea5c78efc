#pragma once

#include "app/editor/controller.hpp"
#include "core/base/stopwatch.hpp"
#include "render/canvas.hpp"
#include "system/gl/device_clock.hpp"

namespace chromalife::viewer {

/// The whole world in a corner of the window, while only a small part of it is in view. Clicking it moves the view.
class Minimap {
public:
    explicit Minimap(editor::Controller& controller) : controller_(controller) {}
    Minimap(const Minimap&) = delete;
    Minimap& operator=(const Minimap&) = delete;

    /// Draws its picture, over the world's.
    void draw();
    /// Adds its outlines and takes clicks, within an ImGui frame.
    void lay_out();
    /// The pixels that it takes; none while it is hidden.
    [[nodiscard]] Box area() const;

private:
    [[nodiscard]] View overview() const;

    editor::Controller& controller_;
    render::Canvas canvas_;
    gl::DeviceClock clock_;
    Stopwatch age_;
    bool is_outdated_ = false;
    /// Drawing it folds every tile, so the longer that takes the less often it is done.
    double lifetime_ = 0;
    Frame size_;
    Subscription expiring_ = controller_.simulator.on_change(
        [this](const Change& change) { is_outdated_ |= change.effect != Effect::view; });
};

} // namespace chromalife::viewer
