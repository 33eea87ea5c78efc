#include "app/panel/theme.hpp"

#include <cmath>
#include <filesystem>

namespace chromalife::viewer {
namespace {

/// The first of these that the system has, or else the built-in one.
void add_font(std::initializer_list<const char*> system_fonts, float pixels) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* path : system_fonts) {
        if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
            fonts.AddFontFromFileTTF(path, pixels);
            return;
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = pixels;
    fonts.AddFontDefault(&built_in);
}

void load_font(float pixels) {
    ImGui::GetIO().Fonts->Clear();
    add_font({"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
              "/usr/share/fonts/TTF/DejaVuSans.ttf", "/System/Library/Fonts/Helvetica.ttc",
              "C:/Windows/Fonts/segoeui.ttf"},
             pixels);
    add_font({"/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
              "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf", "/usr/share/fonts/TTF/DejaVuSansMono.ttf",
              "/System/Library/Fonts/Menlo.ttc", "C:/Windows/Fonts/consola.ttf"},
             pixels);
}

} // namespace

ImU32 plain_color(Rgb color) {
    return IM_COL32(color[0], color[1], color[2], 255);
}

ImU32 ink_color(const Palette& palette, int channel) {
    constexpr double least_brightness = 125;
    const Rgb ink = palette.inks[channel];
    const double brightness = 0.3 * ink[0] + 0.59 * ink[1] + 0.11 * ink[2];
    return plain_color(
        glided(ink, {255, 255, 255}, std::max(0.0, (least_brightness - brightness) / (256 - brightness))));
}

void apply_theme(float scale, float pixels_per_unit) {
    load_font(std::round(usual_font_size * scale * pixels_per_unit));
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_unit;

    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 5};
    style.DisplaySafeAreaPadding = {0, 0};
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 8;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(22, 24, 30, 255));
    paint({ImGuiCol_FrameBg, ImGuiCol_Header}, IM_COL32(41, 45, 56, 255));
    paint({ImGuiCol_Button}, IM_COL32(56, 62, 78, 255));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_ButtonHovered}, IM_COL32(72, 81, 104, 255));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, IM_COL32(86, 98, 130, 255));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram}, IM_COL32(96, 122, 190, 255));
    paint({ImGuiCol_CheckMark}, IM_COL32(150, 180, 255, 255));
    paint({ImGuiCol_ModalWindowDimBg, ImGuiCol_ScrollbarBg}, 0);
    ImGui::GetStyle() = style;
}

void draw_outline(ImVec2 first, ImVec2 end, ImU32 color, float thickness) {
    draw_outline({first, {end.x, first.y}, end, {first.x, end.y}}, color, thickness);
}

void draw_outline(std::array<ImVec2, 4> corners, ImU32 color, float thickness) {
    // Through the middles of the pixels, so that a thin line stays bright.
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i].x += i == 0 || i == 3 ? 0.5F : -0.5F;
        corners[i].y += i < 2 ? 0.5F : -0.5F;
    }
    // AddRect and AddPolyline changed the order of their arguments in ImGui 1.92.8.
    for (const auto& [ink, width] : {std::pair{shadow_color, thickness + 2}, {color, thickness}}) {
        ImGui::GetBackgroundDrawList()->AddQuad(corners[0], corners[1], corners[2], corners[3], ink, width);
    }
}

void frame_last_item(ImU32 color, float thickness) {
    const ImVec2 first = ImGui::GetItemRectMin();
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddQuad(first, {end.x, first.y}, end, {first.x, end.y}, color, thickness);
}

void colored_text(ImU32 color, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

} // namespace chromalife::viewer
