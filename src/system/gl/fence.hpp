#pragma once

#include "core/base/progress.hpp"
#include "system/gl/handle.hpp"

#include <chrono>
#include <optional>

namespace chromalife::gl {

inline void delete_sync(GLsync sync) {
    glDeleteSync(sync);
}

/// Marks the commands issued so far, and sends them to the device.
class Fence {
public:
    Fence() : handle_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) { glFlush(); }

    [[nodiscard]] bool passed(std::chrono::nanoseconds timeout = {}) const;
    /// Throws an Error if the device has been reset, or does not answer in minutes.
    void wait(const ProgressSink& progress = {}) const;
    /// Holds back the current context's later commands, and not the host. The fence may be another context's.
    void wait_on_device() const { glWaitSync(handle_.get(), 0, GL_TIMEOUT_IGNORED); }

private:
    Handle<GLsync, delete_sync> handle_;
};

/// Returns once the device has done what it was given. Unlike glFinish, it cannot hang with the device.
inline void finish(const ProgressSink& progress = {}) {
    Fence().wait(progress);
}

/// Lets the host prepare a frame while the device is still at the last, but get no further ahead than that.
class FramesInFlight {
public:
    /// Comes after the last command of a frame.
    void end_frame(const ProgressSink& progress = {}) {
        Fence this_frame;
        if (last_) {
            last_->wait(progress);
        }
        last_ = std::move(this_frame);
    }
    /// In place of end_frame(): waits for this frame too.
    void drain(const ProgressSink& progress = {}) {
        last_.reset();
        finish(progress);
    }

private:
    std::optional<Fence> last_;
};

} // namespace chromalife::gl
