#include "gl/fence.hpp"

#include "gl/errors.hpp"

#include <chromalife/error.hpp>

namespace chromalife::gl {
namespace {

/// Submissions take milliseconds on a GPU. This leaves room for a software renderer on a busy machine.
constexpr int most_seconds_to_wait = 300;

[[noreturn]] void give_up() {
    check_device(); // It may know the cause.
    throw Error("the graphics device stopped responding");
}

} // namespace

bool Fence::passed(std::chrono::nanoseconds patience) const {
    const GLenum status = glClientWaitSync(handle_.get(), 0, static_cast<GLuint64>(patience.count()));
    if (status == GL_WAIT_FAILED) {
        give_up();
    }
    return status != GL_TIMEOUT_EXPIRED;
}

void Fence::wait() const {
    for (int second = 0; second < most_seconds_to_wait; ++second) {
        const bool has_passed = passed(std::chrono::seconds(1));
        check_device();
        if (has_passed) {
            return;
        }
    }
    give_up();
}

} // namespace chromalife::gl
