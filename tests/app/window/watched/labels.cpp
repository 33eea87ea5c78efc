// Linked into a copy of the program, this writes down the text of each frame of its interface and where that stands, so
// that a test can click on a label as a user would. It reads the glyphs back from what Dear ImGui is about to draw.
#include <fmt/format.h>
#include <imgui.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

namespace {

/// Lines of "X Y TEXT". The place is the middle of the first letter.
std::string labels_in(const ImDrawData& frame) {
    std::map<std::pair<float, float>, const ImFontGlyph*> glyphs;
    ImFont& font = *ImGui::GetFont();
    for (ImWchar letter = '!'; letter <= '~'; ++letter) {
        const ImFontGlyph* const glyph = font.FindGlyph(letter);
        glyphs[{glyph->U0, glyph->V0}] = glyph;
    }
    const float space = font.FindGlyph(' ')->AdvanceX;
    std::string labels;
    ImVec2 pen{-1, -1};
    for (int list = 0; list < frame.CmdListsCount; ++list) {
        for (const ImDrawVert& vertex : frame.CmdLists[list]->VtxBuffer) {
            const auto found = glyphs.find({vertex.uv.x, vertex.uv.y});
            if (found == glyphs.end()) {
                continue;
            }
            const ImFontGlyph& glyph = *found->second;
            const ImVec2 start{vertex.pos.x - glyph.X0, vertex.pos.y - glyph.Y0};
            if (const float gap = start.x - pen.x;
                std::abs(start.y - pen.y) > 0.5F || gap < -0.5F || gap > space + 0.5F) {
                labels += fmt::format("\n{:.0f} {:.0f} ", start.x + glyph.AdvanceX / 2, start.y + font.FontSize / 2);
            } else if (gap > 0.5F) {
                labels += ' ';
            }
            labels += static_cast<char>(glyph.Codepoint);
            pen = {start.x + glyph.AdvanceX, start.y};
        }
    }
    return labels;
}

} // namespace

// The linker's --wrap puts the second in place of ImGui_ImplOpenGL3_RenderDrawData, and the first is that one.
void draw_frame(ImDrawData* frame) asm("__real__Z32ImGui_ImplOpenGL3_RenderDrawDataP10ImDrawData");
void watch_frame(ImDrawData* frame) asm("__wrap__Z32ImGui_ImplOpenGL3_RenderDrawDataP10ImDrawData");

// The first line has the cursor's place.
void watch_frame(ImDrawData* frame) {
    draw_frame(frame);
    const std::string path = std::getenv("CHROMALIFE_LABELS");
    const ImVec2 cursor = ImGui::GetIO().MousePosPrev;
    std::ofstream(path + ".new") << fmt::format("{:.0f} {:.0f}{}\n", cursor.x, cursor.y, labels_in(*frame));
    std::filesystem::rename(path + ".new", path);
}
