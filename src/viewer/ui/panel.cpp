#include "viewer/ui/panel.hpp"

#include "viewer/ui/theme.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace chromalife::viewer {
namespace {

void tooltip(const std::string& text) {
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", text.c_str());
    }
}

void slide(const char* label, double& value, double low, double high, const char* format, ImGuiSliderFlags flags = 0) {
    ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &low, &high, format, flags | ImGuiSliderFlags_AlwaysClamp);
}

void slide(const char* label, Index& value, Index end) {
    auto narrow = static_cast<int>(value);
    ImGui::SliderInt(label, &narrow, 0, static_cast<int>(end) - 1, "%d", ImGuiSliderFlags_AlwaysClamp);
    value = std::min<Index>(narrow, end - 1);
}

void edit_color(const char* label, Rgb& color) {
    std::array<float, 3> shares{};
    std::ranges::transform(color, shares.begin(), [](std::uint8_t byte) { return static_cast<float>(byte) / 255; });
    if (ImGui::ColorEdit3(label, shares.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel)) {
        std::ranges::transform(shares, color.begin(),
                               [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); });
    }
    ImGui::SameLine();
}

/// Radio buttons in a row. Returns the one that is chosen afterward.
int radio_row(int chosen, std::initializer_list<const char*> labels) {
    for (int index = 0; const char* label : labels) {
        if (index > 0) {
            ImGui::SameLine();
        }
        ImGui::RadioButton(label, &chosen, index++);
    }
    return chosen;
}

} // namespace

void Panel::draw(double frames_per_second) {
    if (era_ != studio_.era()) {
        era_ = studio_.era();
        std::ranges::transform(studio_.world().rules, rule_texts_.begin(),
                               [](const Rule& rule) { return to_string(rule); });
        rule_for_each_channel_ = rule_for_each_channel_ || !studio_.world().has_one_rule();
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
    if (studio_.world().dimensions() == 3) {
        section("3D", &Panel::volume);
    }
    section("Editing", &Panel::editing);
    section("Engine", &Panel::engines);
    ImGui::PopItemWidth();
    ImGui::End();
}

void Panel::key_button(const char* label, const char* chord) {
    if (ImGui::Button(label)) {
        controller_.handle(KeyPress{chord});
    }
    tooltip(chord);
}

void Panel::preset_list() {
    if (!ImGui::BeginCombo("preset", studio_.preset().empty() ? "choose..." : studio_.preset().c_str(),
                           ImGuiComboFlags_HeightLargest)) {
        return;
    }
    for (const Preset& preset : presets_) {
        if (ImGui::Selectable(preset.name.c_str(), preset.name == studio_.preset())) {
            controller_.messages.attempt([&] { studio_.open({preset.name, {}, {}, {}}); });
            rule_for_each_channel_ = false;
        }
        tooltip(fmt::format("{}\n{}", preset.scene.description, preset.scene.credit));
    }
    ImGui::EndCombo();
}

void Panel::rules() {
    if (rule_for_each_channel_) {
        for (int channel = 0; channel < channel_count; ++channel) {
            widgets_.text(std::string(channel_names[channel]).c_str(), rule_key(channel), rule_texts_[channel]);
        }
    } else {
        widgets_.text("rule", "rule", rule_texts_[0]);
    }
    if (ImGui::Checkbox("a rule for each channel", &rule_for_each_channel_) && !rule_for_each_channel_) {
        widgets_.apply("rule", rule_texts_[0]);
    }
}

void Panel::transport() {
    key_button(controller_.player.is_paused() ? "Run###run" : "Pause###run", "Space");
    for (const auto& [label, chord] : {std::pair{"Step", "N"}, {"Restart", "Ctrl+R"}, {"New soup", "R"}}) {
        ImGui::SameLine();
        key_button(label, chord);
    }
    // The slider's far end stands for no limit.
    constexpr double top = 2000;
    double& speed = studio_.settings().view.speed;
    double shown = std::min(speed, top);
    slide("speed", shown, 1, top, std::isinf(speed) ? "max" : "%.0f gen/s", ImGuiSliderFlags_Logarithmic);
    if (ImGui::IsItemEdited()) {
        speed = shown < top ? shown : std::numeric_limits<double>::infinity();
    }
}

void Panel::status(double frames_per_second) {
    const std::string rate =
        controller_.player.is_paused() ? "paused" : fmt::format("{:.0f} frames/s", frames_per_second);
    colored_text(quiet_color, fmt::format("generation {}, {}", studio_.engine().generation(), rate));
    graph.draw(2.6F * ImGui::GetFontSize());
}

void Panel::world() {
    const World now = studio_.world();
    widgets_.text("size", "size", to_string(now.size, now.dimensions()));
    widgets_.choice("edges", "edges", to_string(now.edges), edges_names);
    widgets_.choice("soup", "soup", soup_names[static_cast<int>(now.soup.kind)], soup_names);
    if (now.soup.kind == Soup::Kind::center) {
        widgets_.text("where", "soup", to_string(now.soup));
    }
    widgets_.slider("density", "density", now.soup.density, 0, 1);
    widgets_.text("seed", "seed", std::to_string(now.seed));
    widgets_.slider("rain", "rain", now.rain, 0, 100, true);
}

void Panel::look() {
    const World now = studio_.world();
    widgets_.choice("trail", "trail", trail_mode_names[static_cast<int>(now.trail)], trail_mode_names);
    widgets_.slider("v1, rise", "v1", now.v1, 0, 1, true);
    widgets_.slider("v0, fade", "v0", now.v0, 0, 1, true);

    Palette& palette = studio_.settings().view.palette;
    std::vector<std::string_view> names;
    std::string_view current = "custom";
    for (const NamedPalette& named : named_palettes()) {
        names.push_back(named.name);
        current = named.colors == to_string(palette) ? named.name : current;
    }
    widgets_.choice("palette", "palette", current, names);
    edit_color("red ink", palette.inks[0]);
    edit_color("green ink", palette.inks[1]);
    edit_color("blue ink", palette.inks[2]);
    edit_color("background", palette.background);
    ImGui::TextUnformatted("inks, background");
    const int solo = radio_row(studio_.solo.value_or(-1) + 1, {"all", "red", "green", "blue"});
    studio_.solo = solo > 0 ? std::optional(solo - 1) : std::nullopt;
}

void Panel::volume() {
    View& view = studio_.settings().view;
    const Size size = studio_.world().size;
    const int shown = radio_row(view.slice ? 2 : static_cast<int>(view.style), {"solid", "glow", "slice"});
    if (shown == 2) {
        view.slice = view.slice.value_or(size.depth / 2);
        slide("layer", *view.slice, size.depth);
        return;
    }
    view.slice.reset();
    view.style = static_cast<Style>(shown);
    slide("yaw", view.camera.yaw, -180, 180, "%.0f");
    slide("pitch", view.camera.pitch, -Camera::max_pitch, Camera::max_pitch, "%.0f");
    slide("distance", view.camera.distance, 0.1, 10, "%.2f", ImGuiSliderFlags_Logarithmic);
    const double orbit = view.orbit;
    slide("orbit", view.orbit, -3, 3, "%.2f");
    // The camera stays where it is when its rate changes.
    view.camera.yaw = std::remainder(
        view.camera.yaw + (orbit - view.orbit) * static_cast<double>(studio_.engine().generation()), 360);
    view.cut.axis = radio_row(view.cut.axis, {"cut x", "cut y", "cut z"});
    slide("cut at", view.cut.position, sides(size, 3)[view.cut.axis]);
}

void Panel::editing() {
    Editor& editor = controller_.editor;
    editor.tool = static_cast<Tool>(radio_row(static_cast<int>(editor.tool), {"brush", "stamp", "select"}));
    for (int channel = 0; channel < channel_count; ++channel) {
        ImGui::Checkbox(std::string(channel_names[channel]).c_str(), &editor.channels[channel]);
        channel + 1 < channel_count ? ImGui::SameLine() : ImGui::Spacing();
    }
    const auto widest = static_cast<int>(std::max<Index>(2, studio_.world().size.longest_side()));
    ImGui::SliderInt("size", &editor.brush_size, 1, widest, "%d cells",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("fill", &editor.brush_fill, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    if (ImGui::BeginCombo("pattern", editor.stamp_name.c_str())) {
        for (const ClassicPattern& pattern : classic_patterns()) {
            if (ImGui::Selectable(pattern.name)) {
                editor.choose_stamp(pattern);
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
    for (const EngineKind kind : {EngineKind::gpu, EngineKind::cpu}) {
        const double speed = controller_.player.top_speed(kind);
        const std::string label = fmt::format("{0}: {1}###{0}", to_string(kind),
                                              speed > 0 ? fmt::format("up to {:.0f} gen/s", speed) : "not timed yet");
        if (ImGui::RadioButton(label.c_str(), studio_.runner().options().kind == kind)) {
            controller_.messages.attempt([&] { studio_.use_engine(kind); });
        }
    }
    const Runner& runner = studio_.runner();
    colored_text(quiet_color, runner.device_name() + (runner.on_software_renderer() ? ", a software renderer" : ""));
}

} // namespace chromalife::viewer
