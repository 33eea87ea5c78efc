#include "system/gl/readback.hpp"

#include <chromalife/error.hpp>

#include <memory>

namespace chromalife::gl {

void Readback::start(const Texture& texture, glm::ivec2 size) {
    const Format format = texture.format();
    bytes_ = GLsizeiptr{size.x} * size.y * format.host_bytes;
    buffer_.reserve(bytes_, GL_STREAM_READ);
    barrier(GL_FRAMEBUFFER_BARRIER_BIT);
    const ScopedFramebuffer source(GL_READ_FRAMEBUFFER, texture, 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.name());
    glReadPixels(0, 0, size.x, size.y, format.components, format.type, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    copied_.emplace();
}

void Readback::finish(const std::function<void(const std::uint8_t*)>& take) {
    if (const Fence copied = std::exchange(copied_, std::nullopt).value(); !copied.passed()) {
        copied.wait();
    }
    const auto unmap = [this](void*) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
        glUnmapBuffer(GL_COPY_READ_BUFFER);
    };
    glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
    const std::unique_ptr<void, decltype(unmap)> texels(
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, bytes_, GL_MAP_READ_BIT), unmap);
    check_device();
    if (!texels) {
        throw Error("the graphics driver would not hand over a picture");
    }
    take(static_cast<const std::uint8_t*>(texels.get()));
}

} // namespace chromalife::gl
