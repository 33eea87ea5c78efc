#include "app/panel/panel.hpp"

#include "app/panel/theme.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {

void Panel::follow(const Change& change) {
    if (change.cause == Change::Cause::other_scene && controller_.is_for_drawing()) {
        tab_ = Tab::edit;
    }
}

void Panel::draw(float width, double frames_per_second) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x - width, 0});
    ImGui::SetNextWindowSize({width, display.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoBackground);
    files();
    transport();
    status(frames_per_second);
    static constexpr std::array tab_names{"Scenes", "Rule", "Look", "World", "Edit", "Live"};
    tab_ = static_cast<Tab>(choice_row(static_cast<int>(tab_), tab_names,
                                       std::array{"Ready-made scenes, and your own (PgUp, PgDn)",
                                                  "Find a rule, or change this one", "Colors, trails and glow",
                                                  "Size, edges, soup and engine", "Draw, select and study patterns",
                                                  "Sound, a camera, playlists, exports, a projector, OSC and MIDI"}));
    ImGui::Separator();
    ImGui::BeginChild(tab_names.at(static_cast<std::size_t>(tab_)));
    draw_tab();
    ImGui::EndChild();
    ImGui::End();
}

void Panel::draw_tab() {
    switch (tab_) {
    case Tab::scenes:
        scenes_.draw();
        break;
    case Tab::rule:
        rules_.draw();
        break;
    case Tab::look:
        draw_look_tab(widgets_);
        break;
    case Tab::world:
        draw_world_tab(widgets_);
        break;
    case Tab::edit:
        draw_edit_tab(widgets_);
        break;
    case Tab::live:
        live_.draw();
        break;
    }
}

void Panel::files() {
    Form& form = widgets_.form;
    const float unit = (ImGui::GetContentRegionAvail().x - 5 * ImGui::GetStyle().ItemSpacing.x) / 29;
    const bool is_recording = controller_.player.recorder.is_on();
    form.key_button("New", "Ctrl+N", 4 * unit, "An empty world to draw in");
    ImGui::SameLine();
    form.key_button("Open", "Ctrl+O", 4.5F * unit, "A pattern, picture, scene or checkpoint; or drop it on the window");
    ImGui::SameLine();
    form.key_button("Save", "Ctrl+Shift+S", 4.3F * unit, "The world, its pattern or its scene");
    ImGui::SameLine();
    form.key_button("Screenshot", "S", 8.4F * unit, "Save a picture, without the panel");
    ImGui::SameLine();
    form.key_button(is_recording ? "Stop###record" : "Record###record", "V", 5.6F * unit,
                    "Save a video, with a frame for each generation", is_recording);
    ImGui::SameLine();
    form.key_button("?", "H", 2.2F * unit, "All the keys", controller_.shows_help);
}

void Panel::transport() {
    Form& form = widgets_.form;
    const float unit = (ImGui::GetContentRegionAvail().x - 4 * ImGui::GetStyle().ItemSpacing.x) / 27;
    const auto learn = [&](const char* action) { widgets_.offer_learning({remote::Order::Kind::action, action, {}}); };
    const bool is_paused = controller_.player.is_paused();
    form.key_button("Restart", "Ctrl+R", 5.5F * unit, "Back to the start, or to the pattern as you drew it");
    ImGui::SameLine();
    form.key_button("Back", "B", 4.5F * unit, "One generation back");
    ImGui::SameLine();
    form.key_button(is_paused ? "Run###run" : "Pause###run", "Space", 5.5F * unit, "Run or pause", true);
    learn(is_paused ? "play" : "pause");
    ImGui::SameLine();
    form.key_button("Step", "N", 4.5F * unit, "One generation on");
    learn("step");
    ImGui::SameLine();
    form.key_button("New soup", "R", 7 * unit, "Start over from other random cells");
    learn("soup");

    if (!controller_.simulator.engine().method().jumps()) {
        widgets_.section(Control::Section::playback);
        return;
    }
    const Setting& speed = find_setting("speed");
    const float button = 3.9F * ImGui::GetFontSize();
    ImGui::PushID("powers");
    form.text(
        {"Speed", "Generations a second. HashLife is fastest at powers of two.\n--speed"},
        speed.text(controller_.simulator.settings()),
        [&](const std::string& text) { controller_.session.set(speed.key, text); },
        2 * (button + ImGui::GetStyle().ItemSpacing.x));
    ImGui::PopID();
    ImGui::SameLine();
    form.key_button("Half", "-", button, "The power of two below");
    ImGui::SameLine();
    form.key_button("Double", "+", button, "The power of two above");
}

void Panel::status(double frames_per_second) {
    const std::optional<double> speed = controller_.player.true_speed();
    const std::string rate = controller_.player.is_paused() ? "paused" : (speed ? editor::speed_text(*speed) : "");
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    widgets_.form.key_button(fmt::format("Generation {}###go", controller_.simulator.generation()).c_str(), "Ctrl+G", 0,
                             "Go to another");
    ImGui::SameLine(end - ImGui::CalcTextSize(rate.c_str()).x);
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(quiet_color), "%s", rate.c_str());
    tooltip(fmt::format("The generations really made in a second. The window draws {:.0f} frames in one.",
                        frames_per_second));
    graph.draw(controller_.simulator.view().palette);
}

} // namespace chromalife::viewer
