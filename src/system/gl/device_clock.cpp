#include "system/gl/device_clock.hpp"

#include <algorithm>

namespace chromalife::gl {

void DeviceClock::start() {
    taken_ += stopped_ - taken_ == intervals_.size() ? 1 : 0;
    glQueryCounter(intervals_[stopped_ % intervals_.size()].start.get(), GL_TIMESTAMP);
    WorkClock::start();
}

void DeviceClock::stop(std::int64_t amount) {
    Interval& interval = intervals_[stopped_++ % intervals_.size()];
    WorkClock::stop(amount);
    interval.on_host = WorkClock::take().value();
    glQueryCounter(interval.end.get(), GL_TIMESTAMP);
}

std::optional<WorkClock::Result> DeviceClock::take() {
    const Interval& interval = intervals_[taken_ % intervals_.size()];
    GLint is_ready = GL_FALSE;
    if (taken_ < stopped_) {
        glGetQueryObjectiv(interval.end.get(), GL_QUERY_RESULT_AVAILABLE, &is_ready);
    }
    if (is_ready == GL_FALSE) {
        return std::nullopt;
    }
    ++taken_;
    const auto seconds_at = [](const Handle<GLuint, delete_query>& query) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query.get(), GL_QUERY_RESULT, &nanoseconds);
        return 1e-9 * static_cast<double>(nanoseconds);
    };
    return Result{interval.on_host.amount,
                  std::max(interval.on_host.seconds, seconds_at(interval.end) - seconds_at(interval.start))};
}

} // namespace chromalife::gl
