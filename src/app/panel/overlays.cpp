#include "app/panel/overlays.hpp"

#include "app/editor/shortcuts.hpp"
#include "app/panel/theme.hpp"
#include "app/panel/tool_marks.hpp"
#include "core/world/extent.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::viewer {
namespace {

constexpr float help_ems = 62;

/// In the window's units. If the stage is narrower than a note's `ems`, notes may cover the panel too.
ImVec2 room_for_notes(const editor::Controller& controller, float ems) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width =
        static_cast<float>(controller.uncovered_stage().width) / ImGui::GetIO().DisplayFramebufferScale.x;
    return {width < ems * ImGui::GetFontSize() ? display.x : width, display.y};
}

void help(ImVec2 display) {
    const std::vector<editor::InputHelp> rows = editor::input_help();
    // In a small window it shrinks, since a table that wraps cannot be read.
    ImGui::SetWindowFontScale(1);
    ImGui::SetWindowFontScale(
        std::min({1.0F, display.x / (help_ems * ImGui::GetFontSize()), display.y / (38 * ImGui::GetFontSize())}));
    ImGui::PushTextWrapPos(-1);
    // Each line is a heading, or else a row.
    std::array<std::vector<editor::InputHelp>, 2> halves;
    for (const editor::InputHelp& row : rows) {
        std::vector<editor::InputHelp>& half = halves[row.topic < editor::Topic::drawing ? 0 : 1];
        if (half.empty() || half.back().topic != row.topic) {
            half.push_back({row.topic, "", editor::topic_names.at(static_cast<std::size_t>(row.topic))});
        }
        half.push_back(row);
    }
    if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
        for (std::size_t line = 0; line < std::max(halves[0].size(), halves[1].size()); ++line) {
            for (const std::vector<editor::InputHelp>& half : halves) {
                const auto [topic, keys, action] = line < half.size() ? half[line] : editor::InputHelp{{}, "", ""};
                ImGui::TableNextColumn();
                keys.empty() ? ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(heading_color), "%s", action)
                             : ImGui::Text("  %s  ", keys.c_str());
                ImGui::TableNextColumn();
                ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(quiet_color), "%s   ", keys.empty() ? "" : action);
            }
        }
        ImGui::EndTable();
    }
    ImGui::PopTextWrapPos();
}

std::string state_name(const Rule& rule, int state) {
    if (rule.has_own_states() || rule.has_levels()) {
        return rule.has_own_states() ? editor::state_label(rule, state) : fmt::format("level {}", state);
    }
    return state == 0 ? "dead" : (state == 1 ? "alive" : fmt::format("dying {}", state));
}

} // namespace

void Overlays::note(const char* name, ImVec2 place, const std::function<void()>& contents, float ems) const {
    const ImVec2 room = room_for_notes(controller_, ems);
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin + place.x * (room.x - 2 * margin), margin + place.y * (room.y - 2 * margin)}, 0,
                            place);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(std::min(room.x - 4 * margin, 56 * margin));
    contents();
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void Overlays::cell_under_cursor() {
    const Simulator& simulator = controller_.simulator;
    const Position at = controller_.cell_at_cursor();
    const Point cell{std::llround(std::floor(at.x)), std::llround(std::floor(at.y)),
                     editor::shown_layer(simulator.settings())};
    if (!extent_of(simulator.world()).contains(cell)) {
        return;
    }
    // States are named only while paused: they would flicker, and every frame would wait for the device.
    const bool names_states = controller_.player.is_paused();
    if (const std::pair now{cell, simulator.engine().revision()}; names_states && std::exchange(read_at_, now) != now) {
        for (int channel = 0; channel < channel_count; ++channel) {
            simulator.engine().read_cells(channel, {cell, {1, 1}}, {&states_[channel], 1});
        }
    }
    note("cell", {0, 0}, [&] {
        ImGui::TextUnformatted(fmt::format("{}, {} ", cell.x, cell.y).c_str());
        const bool are_alike = std::ranges::count(states_, states_[0]) == channel_count;
        for (int channel = 0; names_states && channel < (are_alike ? 1 : channel_count); ++channel) {
            const Rule& rule = simulator.world().rules[channel];
            ImGui::SameLine();
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(
                                   are_alike ? quiet_color : ink_color(simulator.settings().view.palette, channel)),
                               "%s", state_name(rule, std::min<int>(states_[channel], rule.states - 1)).c_str());
        }
    });
}

void Overlays::notes() const {
    if (!controller_.messages.shown().empty()) {
        note("messages", {0.5F, 1}, [&] {
            for (const editor::Messages::Message& message : controller_.messages.shown()) {
                // The line that a program's mistake is in needs the Rule tab's font.
                colored_text(message.is_error ? error_color : IM_COL32_WHITE,
                             message.text.substr(0, message.text.find('\n')));
            }
        });
    }
    if (const std::optional<double> progress = controller_.player.replay_progress();
        progress && !show_.crossfade.is_fading()) {
        note("replay", {0.5F, 0.5F}, [&] {
            ImGui::TextUnformatted(
                fmt::format("Going to generation {}. Esc cancels.", controller_.simulator.replay_end().value_or(0))
                    .c_str());
            ImGui::ProgressBar(static_cast<float>(*progress));
        });
    } else if (const std::optional<remote::Binding>& target = show_.remote.learning) {
        note("learning", {0.5F, 0.5F}, [&] {
            colored_text(IM_COL32_WHITE,
                         fmt::format("Move a knob or hit a pad for {}. Esc cancels.", describe(*target)));
        });
    } else if (controller_.player.warns_of_strobing() && !controller_.shows_help) {
        note("strobing", {0.5F, 0.5F}, [] {
            colored_text(error_color, "This rule can make the whole picture flash rapidly.");
            ImGui::TextUnformatted("Press Space to play it anyway.");
        });
    }
}

void Overlays::draw(bool shows_cursor, const Box& minimap) {
    const bool is_on_world =
        !ImGui::GetIO().WantCaptureMouse && ImGui::IsMouseHoveringRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    if (controller_.shows_flat() && !controller_.player.replay_progress()) {
        const ImVec2 pixels = ImGui::GetIO().DisplayFramebufferScale;
        const Frame stage = controller_.uncovered_stage();
        ImGui::GetBackgroundDrawList()->PushClipRect(
            {0, 0}, {static_cast<float>(stage.width) / pixels.x, static_cast<float>(stage.height) / pixels.y});
        const bool is_crisp = controller_.simulator.view().finish.filter == Filter::nearest;
        if (controller_.is_panel_in_sight() && controller_.shows_grid && is_crisp) {
            draw_grid(controller_, minimap);
        }
        draw_tool_marks(controller_, shows_cursor && is_on_world);
        ImGui::GetBackgroundDrawList()->PopClipRect();
        if (controller_.is_panel_in_sight() && is_on_world &&
            (controller_.player.is_paused() || (shows_cursor && controller_.placement().zoom >= 4))) {
            cell_under_cursor();
        }
    }
    if (controller_.shows_panel) {
        notes();
    }
    if (controller_.shows_help) {
        const ImVec2 room = room_for_notes(controller_, help_ems);
        note("help", {0.5F, 0.5F}, [&] { help(room); }, help_ems);
    }
}

} // namespace chromalife::viewer
