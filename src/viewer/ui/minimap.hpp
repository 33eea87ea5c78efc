#pragma once

#include "base/stopwatch.hpp"
#include "editor/controller.hpp"
#include "render/canvas.hpp"

namespace chromalife::viewer {

/// The whole world in a corner of the window, while only a small part of it is in view. Clicking it moves the view.
class Minimap {
public:
    /// Call this within an ImGui frame, after the world is drawn.
    void draw(Controller& controller);

private:
    render::Canvas canvas_;
    Stopwatch age_;
    /// Drawing it folds every tile, so the longer that takes the less often it is done.
    double lifetime_ = 0;
    int era_ = -1;
    Frame size_;
};

} // namespace chromalife::viewer
