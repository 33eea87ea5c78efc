#pragma once

#include "app/editor/events.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::editor {

/// What is different in fullscreen: a soup fills the screen, and the panel and the cursor slip away while the pointer
/// is at rest.
class Fullscreen {
public:
    /// What the user is doing with the panel.
    enum class Attention { none, hovering, in_use };

    Fullscreen(Simulator& simulator, const Desktop& desktop) : simulator_(simulator), desktop_(desktop) {}
    Fullscreen(const Fullscreen&) = delete;
    Fullscreen& operator=(const Fullscreen&) = delete;

    /// Follows the desktop and the scene. It does not touch the engine.
    void update();
    void let_time_pass(double seconds, Attention attention);
    void note_pointer_moved();
    /// Brings back the panel and the cursor for a while.
    void wake() { seconds_at_rest_ = 0; }
    /// From now on, this scene is fitted as in a window.
    void keep_whole_world_in_sight();

    [[nodiscard]] bool is_at_rest() const { return is_on_ && !seconds_at_rest_; }
    /// Whether nothing is lost if a screen crops the world, and nobody has asked for another fit.
    [[nodiscard]] bool may_fill_screen() const;

private:
    void follow(const Change& change);

    Simulator& simulator_;
    const Desktop& desktop_;
    bool is_on_ = false;
    double seconds_on_ = 0;
    /// How long the pointer has been still. Empty once that is long enough to hide the panel and the cursor.
    std::optional<double> seconds_at_rest_;
    bool is_fit_asked_for_ = simulator_.states_fit();
    Subscription following_ = simulator_.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::editor
