#include "render/canvas.hpp"

namespace chromalife::render {

void Canvas::show(Frame frame, Point corner, float opacity) const {
    const glm::ivec2 bottom_left = gl::ivec(corner.x, frame.height - corner.y - picture_.size().y);
    picture_.bind_sampler(0);
    program_.use().set("corner", bottom_left).set("opacity", opacity);
    glEnable(GL_SCISSOR_TEST);
    glScissor(bottom_left.x, bottom_left.y, picture_.size().x, picture_.size().y);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    pass_.draw(gl::ivec(frame.width, frame.height));
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
}

} // namespace chromalife::render
