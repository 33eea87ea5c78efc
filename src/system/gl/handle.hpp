#pragma once

#include <glad/gl.h>

#include <string_view>
#include <utility>

namespace chromalife::gl {

/// Owns one OpenGL object. Its context must be current when it is destroyed.
template <typename Name, void (*destroy)(Name)>
class Handle {
public:
    Handle() = default;
    explicit Handle(Name name) : name_(name) {}
    Handle(Handle&& other) noexcept : name_(std::exchange(other.name_, {})) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Handle() {
        if (name_ != Name{}) {
            destroy(name_);
        }
    }

    [[nodiscard]] Name get() const { return name_; }

private:
    Name name_{};
};

/// Runs a glGen function for one name.
[[nodiscard]] inline GLuint generate(PFNGLGENTEXTURESPROC gen) {
    GLuint name = 0;
    gen(1, &name);
    return name;
}

/// Whether the context has OpenGL 4.3. If not it has 3.3, which is enough to draw.
[[nodiscard]] inline bool has_compute() {
    return GLAD_GL_VERSION_4_3 != 0;
}

/// Names an object for debuggers and debug messages.
inline void label(GLenum kind, GLuint name, std::string_view text) {
    if (has_compute()) {
        glObjectLabel(kind, name, static_cast<GLsizei>(text.size()), text.data());
    }
}

/// Makes what shaders have written visible to `consumer`. Each wrapper that consumes calls this itself: a
/// dispatch, a read or a write. Draws are too many for that, and rely on Queue::publish().
inline void barrier(GLbitfield consumer) {
    if (has_compute()) {
        glMemoryBarrier(consumer);
    }
}

} // namespace chromalife::gl
