#pragma once

#include "app/panel/population_graph.hpp"
#include "app/panel/tabs.hpp"

namespace chromalife::viewer {

/// The controls at the right of the window: what is always needed at the top, and tabs below.
class Panel {
public:
    Panel(editor::Controller& controller, Show& show)
        : controller_(controller), widgets_(controller, show), scenes_(widgets_), rules_(widgets_), live_(widgets_) {}
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;

    PopulationGraph graph;

    /// Whether it has pictures that move by themselves.
    [[nodiscard]] bool is_animating() const { return tab_ == Tab::rule; }
    /// True if that calls for a new frame.
    bool update(double seconds) {
        return tab_ == Tab::scenes ? scenes_.update() : is_animating() && rules_.update(seconds);
    }
    /// `width` is in the window's units.
    void draw(float width, double frames_per_second);

private:
    enum class Tab { scenes, rule, look, world, edit, live };

    void files();
    void transport();
    void status(double frames_per_second);
    void draw_tab();
    void follow(const Change& change);

    editor::Controller& controller_;
    SettingWidgets widgets_;
    ScenesTab scenes_;
    RuleTab rules_;
    LiveTab live_;
    Tab tab_ = controller_.simulator.studied_pattern().empty() ? Tab::scenes : Tab::edit;
    Subscription following_ = controller_.simulator.on_change([this](const Change& change) { follow(change); });
};

} // namespace chromalife::viewer
