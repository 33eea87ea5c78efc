#pragma once

#include <glad/gl.h>

#include <memory>

namespace chromalife::gl {

/// The system's side of a HeadlessContext: EGL, WGL on Windows, or CGL on macOS.
class NativeContext {
public:
    NativeContext() = default;
    NativeContext(const NativeContext&) = delete;
    NativeContext& operator=(const NativeContext&) = delete;
    virtual ~NativeContext() = default;

    [[nodiscard]] virtual GLADloadfunc loader() const = 0;
};

/// Makes it current on this thread, or throws an Error that says what to do.
[[nodiscard]] std::unique_ptr<NativeContext> open_native_context(bool debug);

} // namespace chromalife::gl
