#include "system/gl/readback.hpp"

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
    // In one copy. A mapped buffer may be uncached, and whoever takes the texels reads them a few bytes at a time.
    texels_.resize(bytes_);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer_.name());
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, bytes_, texels_.data());
    check_device();
    take(texels_.data());
}

} // namespace chromalife::gl
