#include "app/window/frame_copy.hpp"

#include <glm/vec4.hpp>

#include <utility>

namespace chromalife::viewer {
namespace {

/// OpenGL's rows run upward.
glm::ivec4 corners_of(const Box& box, Index height) {
    return {gl::ivec(box.origin.x, height - box.end().y), gl::ivec(box.end().x, height - box.origin.y)};
}

void blit(glm::ivec4 from, glm::ivec4 to) {
    glBlitFramebuffer(from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3], GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

} // namespace

void FrameCopy::take(Frame frame) {
    const glm::ivec4 all = corners_of(whole({frame.width, frame.height}), frame.height);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.get());
    if (std::exchange(frame_, frame) != frame) {
        glBindRenderbuffer(GL_RENDERBUFFER, pixels_.get());
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, all[2], all[3]);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels_.get());
    }
    blit(all, all);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

void FrameCopy::put(const Box& from, const Box& to, Index height) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.get());
    blit(corners_of(from, frame_.height), corners_of(to, height));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

} // namespace chromalife::viewer
