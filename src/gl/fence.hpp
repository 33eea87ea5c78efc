#pragma once

#include "gl/handle.hpp"

#include <chrono>

namespace chromalife::gl {

inline void delete_sync(GLsync sync) {
    glDeleteSync(sync);
}

/// Marks the commands issued so far, and sends them to the device.
class Fence {
public:
    Fence() : handle_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }

    [[nodiscard]] bool passed(std::chrono::nanoseconds patience = {}) const;
    /// Throws an Error if the device has been reset, or does not answer in minutes.
    void wait() const;

private:
    Handle<GLsync, delete_sync> handle_;
};

/// Returns once the device has done what it was given. Unlike glFinish, it cannot hang with the device.
inline void finish() {
    Fence().wait();
}

} // namespace chromalife::gl
