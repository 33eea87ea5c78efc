#include "system/gl/errors.hpp"

#include <chromalife/error.hpp>

namespace chromalife::gl {

GLenum take_error() {
    constexpr int kinds_of_error = 8;
    GLenum gravest = GL_NO_ERROR;
    for (int i = 0; i < kinds_of_error; ++i) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) {
            break;
        }
        gravest = gravest == GL_OUT_OF_MEMORY || gravest == GL_CONTEXT_LOST ? gravest : error;
    }
    return gravest;
}

void check_device() {
    const GLenum error = take_error();
    // The status tells of a reset only once. From then on every command fails.
    if (error == GL_CONTEXT_LOST || (GLAD_GL_KHR_robustness != 0 && glGetGraphicsResetStatus() != GL_NO_ERROR)) {
        throw Error("the graphics device was reset, and the world on it is lost; files saved before are intact");
    }
    // A driver may find a texture's memory only when it is first used. If it finds none, all results are undefined.
    if (error == GL_OUT_OF_MEMORY) {
        throw InputError("the device ran out of memory; try a smaller --size, --batch 1 or --trail off");
    }
}

} // namespace chromalife::gl
