#pragma once

#include "core/world/bitmap.hpp"
#include "system/gl/texture.hpp"

#include <imgui.h>

namespace chromalife::viewer {

/// A small picture to click on.
class Thumbnail {
public:
    /// The room that each of two abreast gets, at sixteen by nine.
    [[nodiscard]] static ImVec2 usual_size();

    [[nodiscard]] bool empty() const { return texture_.get() == 0; }
    void set(const Bitmap& picture);
    /// Shrinks it to the pixels that it will take, which looks better than OpenGL's filter would.
    void set_shrunk(const Bitmap& picture);

    /// True if it was clicked. Without a picture it is blank.
    bool button(bool is_chosen) const;

private:
    gl::Handle<GLuint, gl::delete_texture> texture_;
};

} // namespace chromalife::viewer
