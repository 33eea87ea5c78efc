#pragma once

#include "core/settings/view.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::viewer {

inline void delete_renderbuffer(GLuint name) {
    glDeleteRenderbuffers(1, &name);
}

/// A copy of the window's back buffer. It is no texture, so it disturbs none that is bound. Both calls need the
/// window's framebuffer to be bound, and leave it so.
class FrameCopy {
public:
    void take(Frame frame);
    /// Draws the pixels of `from` over `to` in a window of `height` pixels. Both count
    /// from the top left.
    void put(const Box& from, const Box& to, Index height) const;

    [[nodiscard]] Frame frame() const { return frame_; }

private:
    gl::Handle<GLuint, delete_renderbuffer> pixels_{gl::generate(glGenRenderbuffers)};
    gl::Handle<GLuint, gl::delete_framebuffer> framebuffer_{gl::generate(glGenFramebuffers)};
    Frame frame_;
};

} // namespace chromalife::viewer
