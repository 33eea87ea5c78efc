#include "system/gl/texture.hpp"

#include "system/gl/errors.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace chromalife::gl {

Texture::Texture(std::string_view name, Format format, glm::ivec3 size, GLenum target)
    : handle_(generate(glGenTextures)), format_(format), size_(size), target_(target) {
    check_device();         // This also clears any error that is not this texture's.
    set_filter(GL_NEAREST); // With the default filter, an integer texture is incomplete.
    label(GL_TEXTURE, handle_.get(), name);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glTexParameteri(target, axis, GL_CLAMP_TO_BORDER);
    }
    if (has_compute()) {
        glTexStorage3D(target, 1, format.internal, size.x, size.y, size.z);
    } else {
        glTexImage3D(target, 0, static_cast<GLint>(format.internal), size.x, size.y, size.z, 0, format.components,
                     format.type, nullptr);
    }
    if (const GLenum error = take_error(); error != GL_NO_ERROR) {
        throw InputError(fmt::format("the device could not make the {} texture of {}x{}x{} ({}); try a smaller --size, "
                                     "--batch 1 or --trail off",
                                     name, size.x, size.y, size.z,
                                     error == GL_OUT_OF_MEMORY ? "out of memory" : fmt::format("error {:#x}", error)));
    }
}

void Texture::bind_image(GLuint unit, GLenum access) const {
    glBindImageTexture(unit, name(), 0, GL_TRUE, 0, access, format_.internal);
}

void Texture::bind_sampler(GLuint unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target_, name());
}

void Texture::set_filter(GLint filter) {
    glBindTexture(target_, name());
    glTexParameteri(target_, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target_, GL_TEXTURE_MAG_FILTER, filter);
}

void Texture::write(glm::ivec3 origin, glm::ivec3 size, const void* texels, int row_texels) {
    barrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glBindTexture(target_, name());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, row_texels);
    glTexSubImage3D(target_, 0, origin.x, origin.y, origin.z, size.x, size.y, size.z, format_.components, format_.type,
                    texels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Texture::copy(const Texture& other, glm::ivec3 from, glm::ivec3 to, glm::ivec3 size) const {
    glCopyImageSubData(other.name(), other.target_, 0, from.x, from.y, from.z, name(), target_, 0, to.x, to.y, to.z,
                       size.x, size.y, size.z);
}

void Texture::read(glm::ivec3 origin, glm::ivec2 size, void* texels, int row_texels) const {
    // OpenGL 4.3 can read part of a texture only through a framebuffer.
    barrier(GL_FRAMEBUFFER_BARRIER_BIT);
    const ScopedFramebuffer source(GL_READ_FRAMEBUFFER, *this, origin.z);
    glPixelStorei(GL_PACK_ROW_LENGTH, row_texels);
    glReadPixels(origin.x, origin.y, size.x, size.y, format_.components, format_.type, texels);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    check_device();
}

void Framebuffer::bind(GLenum target, const Texture& texture, int layer, int outputs) {
    if (handle_.get() == 0) {
        handle_ = decltype(handle_)(generate(glGenFramebuffers));
    }
    glBindFramebuffer(target, handle_.get());
    if (layer == layer_ && outputs == outputs_) {
        return;
    }
    std::vector<GLenum> attachments(std::max(outputs, outputs_));
    for (int output = 0; output < std::ssize(attachments); ++output) {
        attachments[output] = GL_COLOR_ATTACHMENT0 + output;
        glFramebufferTextureLayer(target, attachments[output], output < outputs ? texture.name() : 0, 0,
                                  layer + output);
    }
    if (outputs > 1) {
        glDrawBuffers(outputs, attachments.data());
    }
    layer_ = layer;
    outputs_ = outputs;
}

ScopedFramebuffer::ScopedFramebuffer(GLenum target, const Texture& texture, int layer, int outputs) : target_(target) {
    glGetIntegerv(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING,
                  &previous_);
    texture.framebuffer_.bind(target, texture, layer, outputs);
}

} // namespace chromalife::gl
