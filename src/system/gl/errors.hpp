#pragma once

#include <glad/gl.h>

namespace chromalife::gl {

/// Clears OpenGL's error flags, of which a driver may keep several, and returns the gravest.
[[nodiscard]] GLenum take_error();

/// Throws if what the device holds can no longer be trusted. Every wait and every read ends with this, so that garbage
/// never reaches a file.
void check_device();

} // namespace chromalife::gl
