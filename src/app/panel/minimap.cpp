#include "app/panel/minimap.hpp"

#include "app/panel/theme.hpp"
#include "app/show/show.hpp"

#include <utility>

namespace chromalife::viewer {

Box Minimap::area() const {
    const Box subject = controller_.simulator.subject();
    const Size world = subject.size;
    const auto area_of = [](Size size) { return static_cast<double>(size.width) * static_cast<double>(size.height); };
    const Frame frame = controller_.uncovered_stage();
    if (!controller_.is_panel_in_sight() || !controller_.shows_flat() ||
        3 * area_of(controller_.placement().visible(subject, 0).size) > area_of(world)) {
        return {{}, {0, 0}};
    }
    const double longest = 12 * ImGui::GetFontSize() * ImGui::GetIO().DisplayFramebufferScale.x;
    const auto side = static_cast<Index>(longest);
    View fitted{.lattice = controller_.simulator.view().lattice};
    fitted.zoom = place(fitted, subject, {side, side}).zoom;
    const Frame picture = picture_frame(fitted, world, 2);
    const Size size{std::max<Index>(8, picture.width), std::max<Index>(8, picture.height)};
    const auto margin = static_cast<Index>(longest / 16);
    return {{frame.width - size.width - margin, frame.height - size.height - margin}, size};
}

View Minimap::overview() const {
    View view = controller_.session.shown_view();
    view.zoom.reset();
    view.center.reset();
    view.fit = Fit::contain;
    view.finish = {.exposure = view.finish.exposure, .gradient = view.finish.gradient};
    return view;
}

void Minimap::draw() {
    const Box box = area();
    if (box.empty()) {
        return;
    }
    Simulator& simulator = controller_.simulator;
    while (const std::optional<WorkClock::Result> drawn = clock_.take()) {
        lifetime_ = 20 * drawn->seconds;
    }
    if (const Frame size{box.size.width, box.size.height};
        std::exchange(is_outdated_, false) || age_.seconds() > lifetime_ || size_ != size) {
        clock_.start();
        canvas_.paint(size, [&] {
            simulator.draw(overview(), size, TrailWait::never, static_cast<std::size_t>(Screen::minimap));
        });
        clock_.stop(1);
        age_.lap();
        lifetime_ = 1; // Until the clock says more.
        size_ = size;
    }
    canvas_.show(controller_.stage(), box.origin);
}

void Minimap::lay_out() {
    const Box box = area();
    if (box.empty()) {
        return;
    }
    Simulator& simulator = controller_.simulator;
    const Point corner = box.origin;
    const Frame size{box.size.width, box.size.height};
    const float pixels_per_unit = ImGui::GetIO().DisplayFramebufferScale.x;
    const Placement placement = place(overview(), simulator.subject(), size);
    const auto on_screen = [&](Position pixel) {
        return ImVec2(static_cast<float>(static_cast<double>(corner.x) + pixel.x) / pixels_per_unit,
                      static_cast<float>(static_cast<double>(corner.y) + pixel.y) / pixels_per_unit);
    };
    const auto of_window = [&](Index x, Index y) {
        const Position pixel =
            placement.pixel_at(controller_.placement().cell_at({static_cast<double>(x), static_cast<double>(y)}));
        return on_screen({std::clamp(pixel.x, 0.0, static_cast<double>(size.width)),
                          std::clamp(pixel.y, 0.0, static_cast<double>(size.height))});
    };
    const ImVec2 first = on_screen({0, 0});
    const ImVec2 end = on_screen({static_cast<double>(size.width), static_cast<double>(size.height)});
    ImGui::SetNextWindowPos(first);
    ImGui::SetNextWindowSize({end.x - first.x, end.y - first.y});
    ImGui::Begin("minimap", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove);
    if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const ImVec2 mouse = ImGui::GetMousePos();
        simulator.view().center =
            placement.cell_at({(mouse.x - first.x) * pixels_per_unit, (mouse.y - first.y) * pixels_per_unit});
    }
    ImGui::End();
    draw_outline(first, end, quiet_color, 2);
    const ImVec2 from = of_window(0, 0);
    const ImVec2 to = of_window(controller_.stage().width, controller_.stage().height);
    draw_outline({from.x - 1, from.y - 1}, {to.x + 1, to.y + 1}, mark_color, 2);
}

} // namespace chromalife::viewer
