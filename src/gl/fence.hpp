#pragma once

#include "gl/handle.hpp"

#include <chromalife/error.hpp>

#include <chrono>

namespace chromalife::gl {

inline void delete_sync(GLsync sync) {
    glDeleteSync(sync);
}

/// Marks the commands issued so far, and sends them to the device.
class Fence {
public:
    Fence() : handle_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }

    [[nodiscard]] bool passed(std::chrono::nanoseconds patience = {}) const {
        const GLenum status = glClientWaitSync(handle_.get(), 0, static_cast<GLuint64>(patience.count()));
        if (status == GL_WAIT_FAILED) {
            throw Error("the graphics device stopped responding");
        }
        return status != GL_TIMEOUT_EXPIRED;
    }

    void wait() const {
        while (!passed(std::chrono::seconds(1))) {
        }
    }

private:
    Handle<GLsync, delete_sync> handle_;
};

} // namespace chromalife::gl
