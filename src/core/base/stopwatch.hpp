#pragma once

#include <chrono>

namespace chromalife {

class Stopwatch {
public:
    [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    /// Returns the seconds so far, and starts again.
    double lap() {
        const Clock::time_point before = start_;
        start_ = Clock::now();
        return std::chrono::duration<double>(start_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

template <typename Action>
[[nodiscard]] double seconds_for(Action action) {
    const Stopwatch stopwatch;
    action();
    return stopwatch.seconds();
}

} // namespace chromalife
