#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"
#include "core/rules/rule_tree.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {
namespace {

using editor::Tool;

struct KeyButton {
    const char* label;
    const char* chord;
    const char* tip;
    bool is_enabled = true;
    bool is_on = false;
};

void key_row(Form& form, std::initializer_list<KeyButton> buttons) {
    const float width = share_of_row(static_cast<int>(buttons.size()));
    for (const KeyButton& button : buttons) {
        if (&button != buttons.begin()) {
            ImGui::SameLine();
        }
        ImGui::BeginDisabled(!button.is_enabled);
        form.key_button(button.label, button.chord, width, button.tip, button.is_on);
        ImGui::EndDisabled();
    }
}

void state_picker(editor::Toolbox& toolbox, const Rule& rule) {
    toolbox.brush_state = toolbox.brush_state < rule.states ? toolbox.brush_state : 1;
    const int columns = rule.states > 30 ? 16 : 10;
    const float side = share_of_row(columns);
    for (int state = 0; state < rule.states; ++state) {
        if (state % columns > 0) {
            ImGui::SameLine();
        }
        ImGui::PushID(state);
        const auto gray = static_cast<std::uint8_t>(255 * state / (rule.states - 1));
        const Rgb color = rule.colors().empty() ? Rgb{gray, gray, gray} : rule.colors()[state];
        if (ImGui::ColorButton("state", ImGui::ColorConvertU32ToFloat4(plain_color(color)),
                               ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {side, side})) {
            toolbox.brush_state = state;
            toolbox.choose(toolbox.tool() == Tool::brush ? Tool::brush : Tool::pencil);
        }
        ImGui::PopID();
        if (state == toolbox.brush_state) {
            frame_last_item(mark_color, 3);
        }
        tooltip(editor::state_label(rule, state));
    }
    colored_text(quiet_color, fmt::format("Draws state {}", editor::state_label(rule, toolbox.brush_state)));
}

void tool_options(Form& form, editor::Controller& controller) {
    editor::Toolbox& toolbox = controller.toolbox;
    ImGui::BeginDisabled(toolbox.tool() != Tool::brush);
    const int times = toolbox.brush_width() / toolbox.brush_size;
    const auto widest =
        static_cast<double>(std::max<Index>(2, controller.simulator.world().size.longest_side() / times));
    form.slider(
        {"Width", times == 1 ? "Of the brush, in cells" : fmt::format("Of the brush, in blocks of {} cells", times)},
        {.range = {1, widest}, .is_logarithmic = true, .format = "%.0f"}, toolbox.brush_size);
    form.slider({"Fill", "The share of the cells under the brush that come alive"}, {.range = {0, 1}, .format = "%.2f"},
                toolbox.brush_fill);
    ImGui::EndDisabled();
    Form::label({"Stamp", "A pattern to put down with each click"});
    if (ImGui::BeginCombo("##stamp", toolbox.stamp_name.c_str())) {
        for (const editor::ClassicPattern& pattern : editor::classic_patterns()) {
            if (ImGui::Selectable(pattern.name)) {
                toolbox.choose_stamp(pattern);
            }
        }
        ImGui::EndCombo();
    }
    Form::label({"In grids", "Which of the three grids the tools act on"});
    for (int channel = 0; channel < channel_count; ++channel) {
        if (channel > 0) {
            ImGui::SameLine();
        }
        const ImU32 ink = ink_color(controller.simulator.view().palette, channel);
        ImGui::PushStyleColor(ImGuiCol_CheckMark, ink);
        ImGui::PushStyleColor(ImGuiCol_Text, ink);
        ImGui::Checkbox(std::string(channel_names[channel]).c_str(), &toolbox.channels[channel]);
        ImGui::PopStyleColor(2);
    }
    if (const Rule* const rule = toolbox.rule_with_states()) {
        state_picker(toolbox, *rule);
    }
}

} // namespace

void draw_edit_tab(SettingWidgets& widgets) {
    editor::Controller& controller = widgets.controller;
    editor::Toolbox& toolbox = controller.toolbox;
    Form& form = widgets.form;
    heading(controller.shows_flat() ? "Draw" : "Draw (show a layer first, under Look)");
    const auto tool = static_cast<Tool>(choice_row(
        static_cast<int>(toolbox.tool()), std::array{"Pencil", "Brush", "Stamp", "Select"},
        std::array{"A click toggles one cell (F2)", "Paints, and with Shift erases (F3)", "Puts a pattern down",
                   "A drag selects, and one inside the selection moves it (F4, or hold Ctrl)"}));
    if (tool != toolbox.tool()) {
        toolbox.choose(tool);
    }
    tool_options(form, controller);
    key_row(form,
            {{"Undo", "Ctrl+Z", "Take back the last edit, setting or scene", controller.session.history.steps() > 0},
             {"Redo", "Ctrl+Y", "Make it again", controller.session.history.can_redo()},
             {"Clear", "Delete", "Kill the selected cells, or else all"}});

    const Box selected = toolbox.selection.box();
    heading(selected.empty() ? "Selection" : fmt::format("Selection: {}", to_string(selected.size, 2)).c_str());
    key_row(form,
            {{"All", "Ctrl+A", "Select everything"},
             {"Cut", "Ctrl+X", "Move the selection to the clipboard", !selected.empty()},
             {"Copy", "Ctrl+C", "Copy the selection, or else all, as RLE"},
             {"Paste", "Ctrl+V", "Pick up the clipboard's pattern, to place with a click", !toolbox.is_pasting()}});
    key_row(form, {{"Turn", "T", "Turn the selection, or else the stamp"},
                   {"Flip", "X", "Mirror the selection, or else the stamp"}});

    heading("Study");
    key_row(form, {{"Identify", "W",
                    "Say what the selection, or else all, becomes by itself. Over an object, the key names it"},
                   {"Follow", "L", "Keep the view on the selection, or else on all, as it moves", true,
                    controller.follower.is_on()},
                   {"Fit", "F", "Show everything"},
                   {"Grid", "G", "Lines between the cells, when they are large", true, controller.shows_grid}});
    widgets.control(find_setting("highlight"));
    if (!controller.identity.empty()) {
        colored_text(IM_COL32_WHITE, controller.identity);
    }
    draw_census(controller);
}

} // namespace chromalife::viewer
