#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <optional>

namespace chromalife {

/// Hears many times a second that long work is going on, with the share of it that is done where that is known.
/// It is called on the thread that asked for the work, in the middle of it. So it must not throw, nor touch what is
/// being worked on.
using ProgressSink = std::function<void(std::optional<double> share)>;

/// The longest that work should go without reporting.
inline constexpr std::chrono::milliseconds progress_interval{10};

/// Starts work on another thread. A browser's worker has no other, so there the work is done before this returns.
template <typename Work>
[[nodiscard]] std::future<void> start_beside(Work work) {
#ifdef __EMSCRIPTEN__
    std::future<void> done = std::async(std::launch::deferred, std::move(work));
    done.wait();
    return done;
#else
    return std::async(std::launch::async, std::move(work));
#endif
}

/// Calls `report()` until the work on another thread has ended, and rethrows what that threw.
template <typename Report>
void await_reporting(std::future<void> work, Report report) {
    while (work.wait_for(progress_interval) != std::future_status::ready) {
        report();
    }
    work.get();
}

} // namespace chromalife
