#include "simulation/simulator/stride_runner.hpp"

#include "core/base/stopwatch.hpp"

#include <utility>

namespace chromalife {

void StrideRunner::advance_at_most(std::int64_t generations) {
    const std::int64_t now = std::min(generations, stride_);
    const double taken = timed([&] { simulator_.advance(now); });
    if (now == stride_) {
        adjust_stride(taken);
    }
}

void StrideRunner::replay_at_most(std::int64_t generations) {
    adjust_stride(timed([&] { simulator_.replay(std::min(generations, stride_)); }));
}

void StrideRunner::finish() {
    timed([&] { simulator_.engine().finish(); });
}

void StrideRunner::adjust_stride(double seconds_taken) {
    // A stride that can be fused is worth a longer wait.
    const double short_stride = stride_ < max_fuse ? 0.4 : 0.1;
    if (simulator_.engine().method().jumps()) { // A longer jump is mostly no slower, and can be canceled.
        jumped_ = true;
        stride_ *= seconds_taken < 4 && stride_ < max_generation ? 2 : 1;
    } else if (std::exchange(jumped_, false)) {
        stride_ = max_batch;
    } else if (seconds_taken < short_stride && stride_ < max_generation) {
        stride_ *= 2;
    } else if (seconds_taken > 0.4 && stride_ > max_batch) { // A leap may have given way to folding.
        stride_ /= 2;
    }
}

double StrideRunner::timed(const std::function<void()>& action) {
    const Stopwatch stopwatch;
    try {
        action();
    } catch (const Canceled&) { // NOLINT(bugprone-empty-catch): whoever steps asks next whether to go on.
    }
    simulator_.engine().wait();
    const double taken = stopwatch.seconds();
    seconds_ += taken;
    return taken;
}

} // namespace chromalife
