#pragma once

#include "core/settings/view.hpp"
#include "system/gl/program.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::render {

/// A picture that is drawn offscreen and laid over a frame later.
class Canvas {
public:
    /// Calls `draw()` with this canvas as the framebuffer.
    template <typename Draw>
    void paint(Frame frame, Draw draw) {
        if (const glm::ivec3 size = gl::ivec(frame.width, frame.height, 1); picture_.size() != size) {
            picture_ = gl::Texture("canvas", gl::rgba8, size);
        }
        const gl::ScopedFramebuffer target(GL_DRAW_FRAMEBUFFER, picture_, 0);
        draw();
    }

    [[nodiscard]] const gl::Texture& picture() const { return picture_; }

    /// Puts its top left corner at `corner` of the current framebuffer, whose size is `frame`.
    void show(Frame frame, Point corner, float opacity = 1);

private:
    gl::Texture picture_;
    gl::Program program_{{"overlay.frag", {}}};
    gl::FullscreenPass pass_;
};

} // namespace chromalife::render
