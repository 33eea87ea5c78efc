#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {
namespace {

void layer_slider(SettingWidgets& widgets, const Setting& setting, Index value, Index end, std::string_view prefix) {
    widgets.form.slider(SettingWidgets::row_for(setting),
                        {.range = {0, static_cast<double>(end - 1)}, .format = "%.0f"}, fmt::to_string(value), true,
                        [&](const std::string& text) {
                            widgets.controller.session.set(setting.key, fmt::format("{}{}", prefix, text));
                        });
}

void volume(SettingWidgets& widgets) {
    Simulator& simulator = widgets.controller.simulator;
    const Size size = simulator.world().size;
    constexpr int sliced = style_names.size();
    Form::label(
        {"Style", "Lit cubes, the trails as fog, or one flat layer, which can be painted in\n--style, --slice"});
    const int before = simulator.view().slice ? sliced : static_cast<int>(simulator.view().style);
    if (const int chosen = choice_row(before, std::array{"solid", "glow", "slice"}); chosen != before) {
        simulator.view().slice.reset(); // The setting has no text that means "no slice".
        chosen == sliced ? widgets.apply(find_setting("slice"), fmt::to_string(size.depth / 2))
                         : widgets.apply(find_setting("style"), style_names.at(chosen));
    }
    if (const std::optional<Index> slice = simulator.view().slice) {
        layer_slider(widgets, find_setting("slice"), *slice, size.depth, "");
        return;
    }
    widgets.section(Control::Section::volume);
    const Cut cut = simulator.view().cut;
    Form::label({"Cut along", "Hides the cells in front of a plane, to show the inside"});
    const int axis = choice_row(cut.axis, std::array{"x", "y", "z"});
    if (axis != cut.axis) {
        widgets.apply(find_setting("cut"),
                      fmt::format("{}:{}", axis_names.at(axis), std::min(cut.position, sides(size, 3)[axis] - 1)));
    }
    layer_slider(widgets, find_setting("cut"), cut.position, sides(size, 3)[axis],
                 fmt::format("{}:", axis_names.at(axis)));
}

void engines(editor::Controller& controller) {
    Simulator& simulator = controller.simulator;
    for (const EngineKind kind : simulator.engines_to_offer()) {
        const double speed = controller.player.top_speed(kind);
        const std::string label =
            fmt::format("{0}: {1}###{0}", to_string(kind),
                        speed > 0 ? fmt::format("up to {:.0f} generations/s", speed) : "not timed yet");
        if (ImGui::RadioButton(label.c_str(), simulator.engine_options().kind == kind)) {
            controller.messages.attempt([&] { simulator.use_engine(kind); });
        }
        tooltip("All engines make the same cells (E)");
    }
    colored_text(quiet_color,
                 simulator.device_name() + (simulator.on_software_renderer() ? ", a software renderer" : ""));
}

} // namespace

void draw_look_tab(SettingWidgets& widgets) {
    if (widgets.controller.simulator.world().dimensions() == 3) {
        heading("3D");
        volume(widgets);
    }
    heading("Colors");
    widgets.section(Control::Section::colors);
    std::optional<int>& solo = widgets.controller.session.solo;
    Form::label({"Grids", "Three grids evolve, each in its own ink. This shows one alone."});
    const int chosen = choice_row(solo.value_or(-1) + 1, std::array{"all", "red", "green", "blue"});
    solo = chosen > 0 ? std::optional(chosen - 1) : std::nullopt;
    heading("Trails");
    widgets.section(Control::Section::trails);
    heading("Finish");
    widgets.section(Control::Section::finish);
}

void draw_world_tab(SettingWidgets& widgets) {
    heading("Space");
    widgets.section(Control::Section::world);
    heading("Random cells");
    widgets.section(Control::Section::soup);
    heading("Engine");
    engines(widgets.controller);
}

} // namespace chromalife::viewer
