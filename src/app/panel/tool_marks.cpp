#include "app/panel/tool_marks.hpp"

#include "app/panel/theme.hpp"
#include "core/world/extent.hpp"

#include <cmath>

namespace chromalife::viewer {
namespace {

/// In the window's units.
ImVec2 on_screen(Position pixel) {
    const double units = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
    return {static_cast<float>(pixel.x * units), static_cast<float>(pixel.y * units)};
}

ImVec2 corner_of(const Placement& placement, Index x, Index y) {
    return on_screen(placement.pixel_at({static_cast<double>(x), static_cast<double>(y)}));
}

void outline(const Placement& placement, const Box& box, ImU32 color) {
    const auto [first, end] = std::pair{box.origin, box.end()};
    draw_outline({corner_of(placement, first.x, first.y), corner_of(placement, end.x, first.y),
                  corner_of(placement, end.x, end.y), corner_of(placement, first.x, end.y)},
                 color, 1);
}

void ghost(const Placement& placement, const editor::Stamp& stamp, const Box& box) {
    constexpr ImU32 color = IM_COL32(255, 200, 90, 220);
    ImDrawList& marks = *ImGui::GetBackgroundDrawList();
    outline(placement, box, color);
    for_each_cell(box.size.cells() <= 10'000 ? whole(box.size) : Box{}, [&](Point cell) {
        if (const Point at{box.origin.x + cell.x, box.origin.y + cell.y}; stamp.at(cell) != 0) {
            const ImVec2 first = corner_of(placement, at.x, at.y);
            const ImVec2 end = corner_of(placement, at.x + 1, at.y + 1);
            placement.lattice == Lattice::square
                ? marks.AddRectFilled(first, end, color)
                : marks.AddCircleFilled({(first.x + end.x) / 2, (first.y + end.y) / 2}, end.x - first.x, color);
        }
    });
}

} // namespace

void draw_tool_marks(const editor::Controller& controller, bool shows_tool) {
    const editor::Toolbox& toolbox = controller.toolbox;
    const Placement placement = controller.placement();
    if (const Box selected = toolbox.selection.box(); !selected.empty()) {
        outline(placement, selected, mark_color);
        if (const std::optional<Box> landing = toolbox.landing_box(); landing && selected.size.longest_side() <= 100) {
            ghost(placement, {controller.simulator.engine(), toolbox.selection.main_channel(), selected}, *landing);
        } else if (landing) {
            outline(placement, *landing, mark_color);
        }
    }
    if (toolbox.is_pasting() || (shows_tool && toolbox.tool() == editor::Tool::stamp)) {
        ghost(placement, toolbox.stamp, toolbox.stamp_box(controller.cell_at_cursor()));
    } else if (const float radius = on_screen({toolbox.brush_width() * placement.zoom / 2, 0}).x;
               shows_tool && toolbox.tool() == editor::Tool::brush && radius > 4) {
        ImGui::GetBackgroundDrawList()->AddCircle(on_screen(controller.cursor()), radius, shadow_color, 0, 3);
        ImGui::GetBackgroundDrawList()->AddCircle(on_screen(controller.cursor()), radius, mark_color);
    }
}

void draw_grid(const editor::Controller& controller, const Box& left_out) {
    constexpr double least_zoom = 6;
    const Placement placement = controller.placement();
    const Box seen = placement.visible(extent_of(controller.simulator.world()), 0);
    if (placement.zoom < least_zoom || placement.lattice != Lattice::square || seen.empty()) {
        return;
    }
    const auto pixel_of = [&](Point cell) {
        const Position at = placement.pixel_at({static_cast<double>(cell.x), static_cast<double>(cell.y)});
        return Point{std::llround(std::floor(at.x)), std::llround(std::floor(at.y))};
    };
    const auto line = [&](Index number, Point from, Point to) {
        const auto fill = [&](Point first, Point end) {
            ImGui::GetBackgroundDrawList()->AddRectFilled(
                on_screen({static_cast<double>(first.x), static_cast<double>(first.y)}),
                on_screen({static_cast<double>(end.x), static_cast<double>(end.y)}),
                IM_COL32(128, 128, 128, number % 10 == 0 ? 110 : 52));
        };
        const Box all = box_around({pixel_of(from), {1, 1}}, {pixel_of(to), {1, 1}});
        if (const Box gap = intersection(all, left_out); gap.empty()) {
            fill(all.origin, all.end());
        } else if (from.x == to.x) {
            fill(all.origin, {all.end().x, gap.origin.y});
            fill({all.origin.x, gap.end().y}, all.end());
        } else {
            fill(all.origin, {gap.origin.x, all.end().y});
            fill({gap.end().x, all.origin.y}, all.end());
        }
    };
    for (Index x = seen.origin.x; x <= seen.end().x; ++x) {
        line(x, {x, seen.origin.y}, {x, seen.end().y});
    }
    for (Index y = seen.origin.y; y <= seen.end().y; ++y) {
        line(y, {seen.origin.x, y}, {seen.end().x, y});
    }
}

} // namespace chromalife::viewer
