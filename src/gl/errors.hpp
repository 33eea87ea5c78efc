#pragma once

#include <glad/gl.h>

#include <chromalife/error.hpp>

namespace chromalife::gl {

/// Clears OpenGL's error flags, of which a driver may keep several, and returns the gravest.
[[nodiscard]] inline GLenum take_error() {
    constexpr int kinds_of_error = 8;
    GLenum gravest = GL_NO_ERROR;
    for (int i = 0; i < kinds_of_error; ++i) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) {
            break;
        }
        gravest = gravest == GL_OUT_OF_MEMORY ? gravest : error;
    }
    return gravest;
}

/// A driver may find a texture's memory only when it is first used. If it finds none, all results are undefined.
inline void check_memory_held() {
    if (take_error() == GL_OUT_OF_MEMORY) {
        throw InputError("the device ran out of memory; try a smaller --size, --batch 1 or --trail off");
    }
}

/// Returns once the device has done what it was given.
inline void finish() {
    glFinish();
    check_memory_held();
}

} // namespace chromalife::gl
