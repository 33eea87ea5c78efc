#include "app/panel/tabs.hpp"
#include "app/panel/theme.hpp"

#include <fmt/format.h>

#include <cmath>

namespace chromalife::viewer {
namespace {

void draw_shape(const objects::Cells& cells, ImVec2 corner, float side) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + side, corner.y + side}, IM_COL32_BLACK);
    const Box bounds = objects::bounds_of(cells);
    const float fitting = side / static_cast<float>(std::max<Index>(bounds.size.longest_side(), 5) + 1);
    const float cell_side = fitting >= 1 ? std::floor(fitting) : fitting;
    const float drawn = cell_side >= 4 ? cell_side - 1 : std::max(cell_side, 1.0F);
    const auto place = [=](float start, Index at, Index length) {
        return std::floor(start + side / 2 + (static_cast<float>(at) - static_cast<float>(length) / 2) * cell_side);
    };
    for (const objects::Cell& cell : cells) {
        const ImVec2 first{place(corner.x, cell.x - bounds.origin.x, bounds.size.width),
                           place(corner.y, cell.y - bounds.origin.y, bounds.size.height)};
        list.AddRectFilled(first, {first.x + drawn, first.y + drawn}, IM_COL32_WHITE);
    }
}

/// True if it was clicked.
bool draw_row(const editor::ObjectList::Row& row) {
    const float side = std::floor(2.2F * ImGui::GetFontSize());
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(row.apgcode.c_str());
    const bool is_clicked = ImGui::Selectable("##object", false, 0, {0, side});
    ImGui::PopID();
    if (ImGui::IsItemVisible()) {
        tooltip(row.shape.empty() ? "What is no separate, periodic object. A click goes to the next place."
                                  : fmt::format("{}. A click goes to the next one.", row.apgcode.substr(0, 200)));
        draw_shape(row.shape, corner, side);
        const std::string text = fmt::format("{} {}", row.places.size(), row.label.substr(0, row.label.find(" (")));
        ImGui::GetWindowDrawList()->AddText({corner.x + 1.3F * side, corner.y + (side - ImGui::GetFontSize()) / 2},
                                            IM_COL32_WHITE, text.substr(0, 60).c_str());
    }
    return is_clicked;
}

} // namespace

void draw_census(editor::Controller& controller) {
    editor::ObjectList& census = controller.census;
    heading(census.channel() ? fmt::format("Census at generation {}", census.generation()).c_str() : "Census");
    const float width = share_of_row(channel_count);
    for (int channel = 0; channel < channel_count; ++channel) {
        if (channel > 0) {
            ImGui::SameLine();
        }
        if (toggle_button(fmt::format("Of {}", channel_names[channel]).c_str(), census.channel() == channel, width)) {
            controller.messages.attempt([&] { census.take(channel); });
        }
        tooltip("List the objects that this color has now");
    }
    if (!census.channel()) {
        return;
    }
    if (census.rows().empty()) {
        colored_text(quiet_color, "There are no cells.");
    }
    std::string clicked;
    for (const editor::ObjectList::Row& row : census.rows()) {
        clicked = draw_row(row) ? row.apgcode : clicked;
    }
    if (!clicked.empty()) {
        controller.messages.attempt([&] { controller.go_to_object(clicked); });
    }
}

} // namespace chromalife::viewer
