#include "app/panel/busy_note.hpp"

#include "app/panel/theme.hpp"

#include <imgui_impl_opengl3.h>

#include <cmath>

namespace chromalife::viewer {

void BusyNote::Destroy::operator()(ImGuiContext* context) const {
    ImGuiContext* const before = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(context);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext(context);
    ImGui::SetCurrentContext(before);
}

BusyNote::BusyNote(const Window& window) : window_(window) {
    ImGuiContext* const before = ImGui::GetCurrentContext();
    context_.reset(ImGui::CreateContext());
    ImGui::SetCurrentContext(context_.get());
    ImGui::GetIO().IniFilename = nullptr;
    // It counts in pixels, whatever the window's units are.
    apply_theme(window.interface_scale() * window.pixels_per_unit(), 1);
    ImGui_ImplOpenGL3_Init("#version 330");
    ImGui::SetCurrentContext(before);
}

void BusyNote::draw(const std::string& text, std::optional<double> share, double seconds, Frame stage) {
    ImGuiContext* const before = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(context_.get());
    const auto as_vector = [](Frame frame) {
        return ImVec2(static_cast<float>(frame.width), static_cast<float>(frame.height));
    };
    ImGui::GetIO().DisplaySize = as_vector(window_.frame());
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();

    ImDrawList& list = *ImGui::GetForegroundDrawList();
    const float em = ImGui::GetFontSize();
    const float width = std::max(20 * em, ImGui::CalcTextSize(text.c_str()).x);
    const ImVec2 first(std::floor((as_vector(stage).x - width) / 2), std::floor(as_vector(stage).y / 2 - em));
    list.AddRectFilled({first.x - em, first.y - em}, {first.x + width + em, first.y + 3 * em},
                       ImGui::GetColorU32(ImGuiCol_WindowBg));
    list.AddText(first, IM_COL32_WHITE, text.c_str());
    const auto bar = [&](double from, double to, ImGuiCol color) {
        list.AddRectFilled({first.x + width * static_cast<float>(from), first.y + 1.5F * em},
                           {first.x + width * static_cast<float>(to), first.y + 2 * em}, ImGui::GetColorU32(color));
    };
    bar(0, 1, ImGuiCol_FrameBg);
    const double sweep = 0.4 - 0.4 * std::cos(3 * seconds);
    share ? bar(0, *share, ImGuiCol_PlotHistogram) : bar(sweep, sweep + 0.2, ImGuiCol_PlotHistogram);

    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    ImGui::SetCurrentContext(before);
}

} // namespace chromalife::viewer
