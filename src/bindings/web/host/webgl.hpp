#pragma once

#include "system/gl/device.hpp"

namespace chromalife::web {

/// Makes a WebGL2 context on the worker's canvas current, and loads it as if it were OpenGL 3.3. Nothing without one.
[[nodiscard]] std::optional<gl::Device> open_webgl();

} // namespace chromalife::web
