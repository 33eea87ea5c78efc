#pragma once

#include "system/gl/handle.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace chromalife::gl {

/// 64-bit coordinates narrowed for OpenGL. A plan keeps them small enough.
[[nodiscard]] inline glm::ivec3 ivec(std::int64_t x, std::int64_t y, std::int64_t z) {
    return {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
}
[[nodiscard]] inline glm::ivec2 ivec(std::int64_t x, std::int64_t y) {
    return {static_cast<int>(x), static_cast<int>(y)};
}

/// How texels are stored, and how they look in host memory.
struct Format {
    GLenum internal;
    GLenum components;
    GLenum type;
    int host_bytes;
    bool operator==(const Format&) const = default;
};
inline constexpr Format rgba32ui{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16};
inline constexpr Format rg32ui{GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT, 8};
inline constexpr Format rgba32f{GL_RGBA32F, GL_RGBA, GL_FLOAT, 16};
inline constexpr Format rgba16f{GL_RGBA16F, GL_RGBA, GL_FLOAT, 16};
inline constexpr Format rgba16{GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8};
inline constexpr Format rgba8ui{GL_RGBA8UI, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE, 4};
inline constexpr Format rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};

inline void delete_texture(GLuint name) {
    glDeleteTextures(1, &name);
}
inline void delete_framebuffer(GLuint name) {
    glDeleteFramebuffers(1, &name);
}

class Texture;

/// Unlike a texture, it belongs to one context.
class Framebuffer {
public:
    /// Binds it, with a layer of the same texture attached each time. A shader's further outputs go to the layers that
    /// follow.
    void bind(GLenum target, const Texture& texture, int layer, int outputs = 1);

private:
    Handle<GLuint, delete_framebuffer> handle_;
    int layer_ = 0;
    int outputs_ = 0;
};

/// A 2D array or 3D texture of one level. It holds garbage until it is written.
class Texture {
public:
    Texture() = default;
    /// Throws an InputError if the device is out of memory.
    Texture(std::string_view name, Format format, glm::ivec3 size, GLenum target = GL_TEXTURE_2D_ARRAY);

    [[nodiscard]] GLuint name() const { return handle_.get(); }
    /// Zero for a default-constructed texture.
    [[nodiscard]] glm::ivec3 size() const { return size_; }

    [[nodiscard]] Format format() const { return format_; }

    void bind_image(GLuint unit, GLenum access) const;
    void bind_sampler(GLuint unit) const;
    void set_filter(GLint filter);

    /// Rows in host memory are `row_texels` apart, or else tightly packed.
    void write(glm::ivec3 origin, glm::ivec3 size, const void* texels, int row_texels = 0);
    /// Lets any number of copies see what shaders have written so far.
    static void await_shaders() { barrier(GL_TEXTURE_UPDATE_BARRIER_BIT); }
    /// Copies from a texture of the same format. It needs OpenGL 4.3, and await_shaders() first.
    void copy(const Texture& other, glm::ivec3 from, glm::ivec3 to, glm::ivec3 size) const;
    /// Reads from one layer.
    void read(glm::ivec3 origin, glm::ivec2 size, void* texels, int row_texels = 0) const;

private:
    friend class ScopedFramebuffer;

    Handle<GLuint, delete_texture> handle_;
    /// Made when it is first drawn into or read, and kept, since a driver validates each new one.
    mutable Framebuffer framebuffer_;
    Format format_{};
    glm::ivec3 size_{0};
    GLenum target_ = 0;
};

/// Sends drawing or reading to one layer of a texture while it lives.
class ScopedFramebuffer {
public:
    /// `target` is GL_DRAW_FRAMEBUFFER or GL_READ_FRAMEBUFFER, and the rest is as for Framebuffer::bind().
    ScopedFramebuffer(GLenum target, const Texture& texture, int layer, int outputs = 1);
    ScopedFramebuffer(const ScopedFramebuffer&) = delete;
    ScopedFramebuffer& operator=(const ScopedFramebuffer&) = delete;
    ~ScopedFramebuffer() { glBindFramebuffer(target_, static_cast<GLuint>(previous_)); }

private:
    GLenum target_;
    GLint previous_ = 0;
};

} // namespace chromalife::gl
