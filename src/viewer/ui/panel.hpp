#pragma once

#include "scene/presets.hpp"
#include "viewer/ui/population_graph.hpp"
#include "viewer/ui/setting_widgets.hpp"

namespace chromalife::viewer {

/// The controls at the left of the window.
class Panel {
public:
    explicit Panel(Controller& controller)
        : controller_(controller), studio_(controller.studio), widgets_(controller) {}

    PopulationGraph graph;

    void draw(double frames_per_second);

private:
    void status(double frames_per_second);
    void transport();
    void preset_list();
    void rules();
    void world();
    void look();
    void volume();
    void editing();
    void engines();
    /// A button for what a key does.
    void key_button(const char* label, const char* chord);

    Controller& controller_;
    Studio& studio_;
    SettingWidgets widgets_;
    std::vector<Preset> presets_ = presets();
    bool rule_for_each_channel_ = false;
    int era_ = -1;
    /// Spelling a rule takes a moment, so it is done once.
    PerChannel<std::string> rule_texts_;
};

} // namespace chromalife::viewer
