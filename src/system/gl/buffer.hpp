#pragma once

#include "system/gl/errors.hpp"
#include "system/gl/handle.hpp"

#include <algorithm>
#include <vector>

namespace chromalife::gl {

inline void delete_buffer(GLuint name) {
    glDeleteBuffers(1, &name);
}

/// A storage, uniform or pixel buffer.
class Buffer {
public:
    [[nodiscard]] GLuint name() const { return handle_.get(); }

    /// Makes room for at least so many bytes, and may lose the contents. It grows in large steps, so that contents of
    /// varying length soon stop allocating.
    void reserve(GLsizeiptr bytes, GLenum usage) {
        if (bytes > capacity_) {
            constexpr GLsizeiptr least_for_streaming = 64 << 10;
            capacity_ = usage == GL_STREAM_DRAW ? std::max(2 * bytes, least_for_streaming) : bytes;
            glBindBuffer(GL_COPY_WRITE_BUFFER, handle_.get());
            glBufferData(GL_COPY_WRITE_BUFFER, capacity_, nullptr, usage);
        }
    }

    /// Replaces the first bytes, in order with the commands around it.
    template <typename Value>
    void assign(const std::vector<Value>& values, GLenum usage) {
        const GLsizeiptr bytes = std::ssize(values) * GLsizeiptr{sizeof(Value)};
        reserve(bytes, usage);
        bind_for_transfer();
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, bytes, values.data());
    }

    template <typename Value>
    [[nodiscard]] std::vector<Value> read(std::size_t count) const {
        std::vector<Value> values(count);
        bind_for_transfer();
        glGetBufferSubData(GL_COPY_WRITE_BUFFER, 0, std::ssize(values) * GLsizeiptr{sizeof(Value)}, values.data());
        check_device();
        return values;
    }

    void bind_storage(GLuint binding) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, handle_.get()); }
    void bind_dispatches() const { glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, handle_.get()); }
    void bind_uniforms(GLuint binding, GLintptr offset, GLsizeiptr bytes) const {
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, handle_.get(), offset, bytes);
    }

private:
    void bind_for_transfer() const {
        barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glBindBuffer(GL_COPY_WRITE_BUFFER, handle_.get());
    }

    Handle<GLuint, delete_buffer> handle_{generate(glGenBuffers)};
    GLsizeiptr capacity_ = 0;
};

} // namespace chromalife::gl
