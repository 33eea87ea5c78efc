#pragma once

#include "viewer/ui/minimap.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/window/window.hpp"

namespace chromalife::viewer {

/// All that is drawn over the world, with Dear ImGui. There is one at a time.
class Interface {
public:
    Interface(Window& window, editor::Controller& controller);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    /// Whether an event is meant for a widget and not for the world.
    [[nodiscard]] bool takes(const editor::Event& event) const;
    /// Before 1.87, ImGui looks at the keys once a frame and misses a shorter tap. These count as down for the next.
    void note_keys(std::span<const int> keys) { tapped_.insert(tapped_.end(), keys.begin(), keys.end()); }
    /// Samples the populations if it is time to. True if that calls for a new frame.
    bool update();
    void draw();

private:
    void follow_scale();

    Window& window_;
    editor::Controller& controller_;
    Panel panel_;
    Minimap minimap_;
    std::pair<float, float> scale_{0, 0};
    std::vector<int> tapped_;
    Stopwatch since_sample_;
    double sample_interval_ = 0;
    Stopwatch since_frame_;
    double frame_seconds_ = 1.0 / 30;
};

} // namespace chromalife::viewer
