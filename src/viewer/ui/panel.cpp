#include "viewer/ui/panel.hpp"

#include "rules/scaling.hpp"
#include "viewer/ui/state_picker.hpp"
#include "viewer/ui/theme.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::viewer {
namespace {

void tooltip(const std::string& text) {
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", text.c_str());
    }
}

void slide(const char* label, Index& value, Index end) {
    auto narrow = static_cast<int>(value);
    ImGui::SliderInt(label, &narrow, 0, static_cast<int>(end) - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
    value = std::min<Index>(narrow, end - 1);
}

/// Radio buttons in a row. Returns the one that is chosen afterward.
int radio_row(int chosen, const std::vector<std::string>& labels) {
    for (int index = 0; const std::string& label : labels) {
        if (index > 0) {
            ImGui::SameLine();
        }
        ImGui::RadioButton(label.c_str(), &chosen, index++);
    }
    return chosen;
}

} // namespace

void Panel::draw(double frames_per_second) {
    if (std::exchange(has_new_rules_, false)) {
        std::ranges::transform(simulator_.world().rules, rule_texts_.begin(),
                               [](const Rule& rule) { return to_string(before_scaling(rule)); });
        rule_for_each_channel_ = rule_for_each_channel_ || !simulator_.world().has_one_rule();
        widgets_.forget_problems();
    }
    const float width = 18.5F * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoNav);
    ImGui::PushItemWidth(-4.4F * ImGui::GetFontSize());
    preset_list();
    rules();
    transport();
    status(frames_per_second);
    const auto section = [this](const char* name, void (Panel::*contents)()) {
        if (ImGui::CollapsingHeader(name)) {
            ImGui::PushID(name);
            (this->*contents)();
            ImGui::PopID();
        }
    };
    section("World", &Panel::world);
    section("Trails and colors", &Panel::look);
    section("Finish", &Panel::finish);
    if (simulator_.world().dimensions() == 3) {
        section("3D", &Panel::volume);
    }
    section("Editing", &Panel::editing);
    section("Engine", &Panel::engines);
    ImGui::PopItemWidth();
    ImGui::End();
}

void Panel::key_button(const char* label, const char* chord) {
    if (ImGui::Button(label)) {
        controller_.handle(editor::KeyPress{chord});
    }
    tooltip(chord);
}

void Panel::preset_list() {
    if (!ImGui::BeginCombo("preset", simulator_.preset().empty() ? "choose..." : simulator_.preset().c_str(),
                           ImGuiComboFlags_HeightLargest)) {
        return;
    }
    for (const Preset& preset : presets_) {
        if (ImGui::Selectable(preset.name.c_str(), preset.name == simulator_.preset())) {
            controller_.messages.attempt([&] { simulator_.open({.preset = preset.name}); });
            rule_for_each_channel_ = false;
        }
        tooltip(fmt::format("{}\n{}", preset.scene.description, preset.scene.credit));
    }
    ImGui::EndCombo();
}

void Panel::rules() {
    const Setting& all = find_setting("rule");
    if (rule_for_each_channel_) {
        for (int channel = 0; channel < channel_count; ++channel) {
            const Setting& one = rule_setting(channel);
            widgets_.rule_field(one, rule_texts_[channel]);
        }
    } else {
        widgets_.rule_field(all, rule_texts_[0]);
    }
    if (ImGui::Checkbox("a rule for each channel", &rule_for_each_channel_) && !rule_for_each_channel_) {
        widgets_.apply(all, rule_texts_[0]);
    }
    key_button("Invent a rule", "I");
    ImGui::SameLine();
    key_button("Mutate it", "M");
}

void Panel::transport() {
    key_button(controller_.player.is_paused() ? "Run###run" : "Pause###run", "Space");
    for (const auto& [label, chord] : {std::pair{"Step", "N"}, {"Restart", "Ctrl+R"}, {"New soup", "R"}}) {
        ImGui::SameLine();
        key_button(label, chord);
    }
    widgets_.section(Control::Section::playback);
}

void Panel::status(double frames_per_second) {
    const std::string rate =
        controller_.player.is_paused() ? "paused" : fmt::format("{:.0f} frames/s", frames_per_second);
    colored_text(quiet_color, fmt::format("generation {}, {}", simulator_.generation(), rate));
    graph.draw(2.6F * ImGui::GetFontSize());
}

void Panel::world() {
    widgets_.section(Control::Section::world);
}

void Panel::look() {
    widgets_.section(Control::Section::colors);
    std::optional<int>& solo = controller_.session.solo;
    const int chosen = radio_row(solo.value_or(-1) + 1, {"all", "red", "green", "blue"});
    solo = chosen > 0 ? std::optional(chosen - 1) : std::nullopt;
}

void Panel::finish() {
    widgets_.section(Control::Section::finish);
}

void Panel::volume() {
    style_or_slice();
    View& view = simulator_.view();
    if (view.slice) {
        return;
    }
    const double orbit = view.orbit;
    widgets_.section(Control::Section::volume);
    // The camera stays where it is when its rate changes.
    view.camera.yaw =
        std::remainder(view.camera.yaw + (orbit - view.orbit) * static_cast<double>(simulator_.generation()), 360);
    cut();
}

void Panel::style_or_slice() {
    const Setting& style = find_setting("style");
    const Setting& slice = find_setting("slice");
    std::vector<std::string> labels(style.type.words.begin(), style.type.words.end());
    const auto sliced = static_cast<int>(labels.size());
    labels.emplace_back(slice.key);

    View view = simulator_.view();
    if (const int chosen = radio_row(view.slice ? sliced : static_cast<int>(view.style), labels); chosen == sliced) {
        const Index depth = simulator_.world().size.depth;
        view.slice = view.slice.value_or(depth / 2);
        slide(slice.label, *view.slice, depth);
        widgets_.apply_from(slice, view);
    } else {
        simulator_.view().slice = view.slice = std::nullopt; // No text stands for the lack of a slice.
        view.style = static_cast<Style>(chosen);
        widgets_.apply_from(style, view);
    }
}

void Panel::cut() {
    const Setting& setting = find_setting("cut");
    View view = simulator_.view();
    view.cut.axis = radio_row(view.cut.axis, {"cut x", "cut y", "cut z"});
    slide(setting.label, view.cut.position, sides(simulator_.world().size, 3)[view.cut.axis]);
    widgets_.apply_from(setting, view);
}

void Panel::editing() {
    editor::Toolbox& toolbox = controller_.toolbox;
    toolbox.tool = static_cast<editor::Tool>(radio_row(static_cast<int>(toolbox.tool), {"brush", "stamp", "select"}));
    for (int channel = 0; channel < channel_count; ++channel) {
        ImGui::Checkbox(std::string(channel_names[channel]).c_str(), &toolbox.channels[channel]);
        channel + 1 < channel_count ? ImGui::SameLine() : ImGui::Spacing();
    }
    draw_state_picker(controller_);
    const int times = toolbox.brush_width() / toolbox.brush_size;
    const auto widest = static_cast<int>(std::max<Index>(2, simulator_.world().size.longest_side() / times));
    const std::string format = times == 1 ? "%d cells" : fmt::format("%d blocks of {}", times);
    ImGui::SliderInt("size", &toolbox.brush_size, 1, widest, format.c_str(),
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("fill", &toolbox.brush_fill, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::BeginCombo("pattern", toolbox.stamp_name.c_str())) {
        for (const editor::ClassicPattern& pattern : editor::classic_patterns()) {
            if (ImGui::Selectable(pattern.name)) {
                toolbox.choose_stamp(pattern);
            }
        }
        ImGui::EndCombo();
    }
    key_button("Turn", "T");
    for (const auto& [label, chord] :
         {std::pair{"Flip", "X"}, {"Undo", "Ctrl+Z"}, {"Redo", "Ctrl+Y"}, {"Clear", "Delete"}}) {
        ImGui::SameLine();
        key_button(label, chord);
    }
    key_button("Save", "Ctrl+S");
    ImGui::SameLine();
    key_button("Screenshot", "S");
    ImGui::SameLine();
    key_button(controller_.player.recorder.is_on() ? "Stop###record" : "Record###record", "V");
}

void Panel::engines() {
    for (const EngineKind kind : simulator_.engines_to_offer()) {
        const double speed = controller_.player.top_speed(kind);
        const std::string label = fmt::format("{0}: {1}###{0}", to_string(kind),
                                              speed > 0 ? fmt::format("up to {:.0f} gen/s", speed) : "not timed yet");
        if (ImGui::RadioButton(label.c_str(), simulator_.engine_options().kind == kind)) {
            controller_.messages.attempt([&] { simulator_.use_engine(kind); });
        }
    }
    colored_text(quiet_color,
                 simulator_.device_name() + (simulator_.on_software_renderer() ? ", a software renderer" : ""));
}

} // namespace chromalife::viewer
