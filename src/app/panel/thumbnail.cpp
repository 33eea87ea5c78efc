#include "app/panel/thumbnail.hpp"

#include "app/panel/theme.hpp"

#include <bit>
#include <cmath>

namespace chromalife::viewer {

ImVec2 Thumbnail::usual_size() {
    const float width = std::floor(10.1F * ImGui::GetFontSize());
    return {width, std::round(width * 9 / 16)};
}

void Thumbnail::set(const Bitmap& picture) {
    if (empty()) {
        texture_ = decltype(texture_)(gl::generate(glGenTextures));
    }
    glBindTexture(GL_TEXTURE_2D, texture_.get());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    const glm::ivec2 size = gl::ivec(picture.size.width, picture.size.height);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGB, GL_UNSIGNED_BYTE, picture.pixels.data());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void Thumbnail::set_shrunk(const Bitmap& picture) {
    const float pixels_per_unit = ImGui::GetIO().DisplayFramebufferScale.x;
    const Box area =
        whole({std::lround(usual_size().x * pixels_per_unit), std::lround(usual_size().y * pixels_per_unit)});
    Bitmap shrunk{area.size, {}};
    for_each_cell(area, [&](Point pixel) { shrunk.pixels.push_back(picture.color_at(area, pixel)); });
    set(shrunk);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    }
}

bool Thumbnail::button(bool is_chosen) const {
    const bool is_clicked = ImGui::InvisibleButton("picture", usual_size());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (empty()) {
        list.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(ImGuiCol_FrameBg));
    } else { // Its type is a pointer or a number, by ImGui's version.
        list.AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{texture_.get()}), ImGui::GetItemRectMin(),
                      ImGui::GetItemRectMax());
    }
    if (is_chosen || ImGui::IsItemHovered()) {
        frame_last_item(is_chosen ? IM_COL32_WHITE : quiet_color, 2);
    }
    return is_clicked;
}

} // namespace chromalife::viewer
