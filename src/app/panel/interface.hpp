#pragma once

#include "app/panel/dialogs.hpp"
#include "app/panel/minimap.hpp"
#include "app/panel/overlays.hpp"
#include "app/panel/panel.hpp"
#include "app/window/window.hpp"

namespace chromalife::viewer {

/// All that is drawn over the world, with Dear ImGui. There is one at a time.
class Interface {
public:
    Interface(Window& window, editor::Controller& controller, Show& show);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    /// Has the widgets act on an event at once, since what it does to them decides who gets the next, however many come
    /// in one frame. True if it was meant for them and not for the world.
    [[nodiscard]] bool takes(const raw::Event& event);
    /// Whether it might, without acting on it.
    [[nodiscard]] bool would_take(const raw::Event& event) const;
    [[nodiscard]] editor::Fullscreen::Attention attention() const;
    /// Samples the populations if it is time to, and runs the panel's small worlds. True if that calls for a new frame.
    bool update();
    [[nodiscard]] bool is_animating() const { return controller_.is_panel_in_sight() && panel_.is_animating(); }
    /// Tells the controller how much of the window the panel takes. It comes before the world is drawn.
    void reserve_panel_width();
    void draw();

private:
    bool take(std::monostate /*nothing*/) { return false; }
    bool take(const raw::Key& key);
    bool take(const raw::Character& character);
    bool take(const raw::Button& button);
    bool take(const raw::Scroll& scroll);
    bool take(const raw::Cursor& cursor);
    void begin_frame(bool is_shown);
    /// A frame of the widgets that is never shown.
    void let_widgets_act();
    void lay_out();
    void follow_scale();
    bool sample_populations();

    Window& window_;
    editor::Controller& controller_;
    Show& show_;
    Panel panel_;
    Minimap minimap_;
    Overlays overlays_;
    Dialogs dialogs_;
    std::pair<float, float> scale_{0, 0};
    /// The mouse as of the last event taken, which may be long past.
    raw::Cursor cursor_{-1, -1};
    std::array<bool, 3> buttons_{};
    Stopwatch since_update_;
    Stopwatch since_sample_;
    double sample_interval_ = 0;
    Stopwatch since_frame_;
    double frame_seconds_ = 1.0 / 30;
};

} // namespace chromalife::viewer
