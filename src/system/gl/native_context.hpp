#pragma once

#include <glad/gl.h>

#include <memory>
#include <vector>

namespace chromalife::gl {

/// The system's side of a HeadlessContext: EGL, WGL on Windows, or CGL on macOS. It is 4.3 where the device has that,
/// and otherwise 3.3. Destroying one leaves the thread with no current context.
class NativeContext {
public:
    NativeContext() = default;
    NativeContext(const NativeContext&) = delete;
    NativeContext& operator=(const NativeContext&) = delete;
    virtual ~NativeContext() = default;

    virtual void make_current() const = 0;
    [[nodiscard]] virtual GLADloadfunc loader() const = 0;
};

/// A context on each device that the system lets us choose, up to `most` of them. If there is none, throws an Error
/// that says what to do.
[[nodiscard]] std::vector<std::unique_ptr<NativeContext>> open_native_contexts(bool debug, std::size_t most);

} // namespace chromalife::gl
