#pragma once

#include "gl/device.hpp"
#include "gl/native_context.hpp"

namespace chromalife::gl {

/// An OpenGL context without a window or a display, current on this thread while it lives.
/// It is 4.3 on the best device that has it, and otherwise 3.3.
class HeadlessContext {
public:
    /// Throws an Error that says what was found and what to do, if there is no OpenGL 3.3.
    explicit HeadlessContext(bool debug = false);

    [[nodiscard]] const Device& device() const { return device_; }

private:
    std::unique_ptr<NativeContext> native_;
    Device device_;
};

} // namespace chromalife::gl
