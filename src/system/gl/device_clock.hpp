#pragma once

#include "core/base/work_clock.hpp"
#include "system/gl/handle.hpp"

#include <array>

namespace chromalife::gl {

inline void delete_query(GLuint name) {
    glDeleteQueries(1, &name);
}

/// Gives the longer of the host's time and the device's, which it has from timestamps in the stream of commands.
/// Its intervals may overlap those of other clocks.
class DeviceClock final : public WorkClock {
public:
    void start() override;
    void stop(std::int64_t amount) override;
    [[nodiscard]] std::optional<Result> take() override;
    void forget() override { taken_ = stopped_; }

private:
    struct Interval {
        Handle<GLuint, delete_query> start{generate(glGenQueries)};
        Handle<GLuint, delete_query> end{generate(glGenQueries)};
        Result on_host{};
    };

    /// A ring, in which a result that is not taken in time is lost.
    std::array<Interval, 4> intervals_;
    std::size_t stopped_ = 0;
    std::size_t taken_ = 0;
};

} // namespace chromalife::gl
