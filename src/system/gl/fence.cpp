#include "system/gl/fence.hpp"

#include "system/gl/errors.hpp"

#include <chromalife/error.hpp>

namespace chromalife::gl {
namespace {

/// Submissions take milliseconds on a GPU. This leaves room for a software renderer on a busy machine.
constexpr std::chrono::minutes longest_wait{5};

[[noreturn]] void give_up() {
    check_device(); // It may know the cause.
    throw Error("the graphics device stopped responding");
}

} // namespace

bool Fence::passed(std::chrono::nanoseconds timeout) const {
    const GLenum status = glClientWaitSync(handle_.get(), 0, static_cast<GLuint64>(timeout.count()));
    if (status == GL_WAIT_FAILED) {
        give_up();
    }
    return status != GL_TIMEOUT_EXPIRED;
}

void Fence::wait(const ProgressSink& progress) const {
    // The timeout is long enough that waiting for a frame on a slow screen takes only one call.
    const std::chrono::milliseconds timeout = progress ? 4 * progress_interval : std::chrono::seconds(1);
    for (std::chrono::milliseconds waited{0}; waited < longest_wait; waited += timeout) {
        const bool has_passed = passed(timeout);
        check_device();
        if (has_passed) {
            return;
        }
        if (progress) {
            progress(std::nullopt);
        }
    }
    give_up();
}

} // namespace chromalife::gl
