#pragma once

#include "core/settings/palette.hpp"

#include <imgui.h>

namespace chromalife::viewer {

/// At the usual scale.
inline constexpr float usual_font_size = 14;
inline constexpr float usual_panel_width = 320;

inline constexpr ImU32 accent_color = IM_COL32(74, 104, 184, 255);
inline constexpr ImU32 alert_color = IM_COL32(178, 52, 52, 255);
inline constexpr ImU32 mark_color = IM_COL32(255, 255, 255, 220);
inline constexpr ImU32 shadow_color = IM_COL32(0, 0, 0, 160);
inline constexpr ImU32 error_color = IM_COL32(255, 150, 130, 255);
inline constexpr ImU32 heading_color = IM_COL32(140, 172, 255, 255);
inline constexpr ImU32 quiet_color = IM_COL32(160, 165, 178, 255);

/// A channel's ink, lightened as far as it takes to be read on the panel.
[[nodiscard]] ImU32 ink_color(const Palette& palette, int channel);
[[nodiscard]] ImU32 plain_color(Rgb color);

/// Sets the colors, sizes and font. `scale` is in the window's units, and the font is drawn sharp at `pixels_per_unit`.
void apply_theme(float scale, float pixels_per_unit);

/// While it lives, text is drawn with letters of one width.
class CodeFont {
public:
    CodeFont() { ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back()); }
    CodeFont(const CodeFont&) = delete;
    CodeFont& operator=(const CodeFont&) = delete;
    ~CodeFont() { ImGui::PopFont(); }
};

/// A rectangle over the world, light on dark so that it shows on any palette.
void draw_outline(ImVec2 first, ImVec2 end, ImU32 color, float thickness);
/// The same for four corners, clockwise from the top left.
void draw_outline(std::array<ImVec2, 4> corners, ImU32 color, float thickness);

/// Around a widget, in the window that is being laid out.
void frame_last_item(ImU32 color, float thickness);

/// Wraps at the window's edge.
void colored_text(ImU32 color, const std::string& text);

} // namespace chromalife::viewer
