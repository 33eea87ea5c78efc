#include "render/canvas.hpp"

namespace chromalife::render {

void Canvas::show(Frame frame, Point corner, float opacity) {
    const glm::ivec2 bottom_left = gl::ivec(corner.x, frame.height - corner.y - picture_.size().y);
    picture_.bind_sampler(0);
    program_.use().set("corner", bottom_left).set("opacity", opacity);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    pass_.draw(gl::ivec(frame.width, frame.height), bottom_left, picture_.size());
    glDisable(GL_BLEND);
}

} // namespace chromalife::render
