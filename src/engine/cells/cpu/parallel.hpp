#pragma once

#include "core/base/geometry.hpp"
#include "engine/cells/cpu/threads.hpp"

#include <atomic>
#include <exception>

namespace chromalife::cpu {

/// Runs `task(i)` for each i below `count` on up to `threads` threads, and rethrows what one of them threw.
template <typename Task>
void parallel_for(Index count, [[maybe_unused]] int threads, Task task) {
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (threads > 1 && count > 1)
    for (Index i = 0; i < count; ++i) {
        try {
            task(i);
        } catch (...) {
#pragma omp critical
            failure = std::current_exception();
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

/// The same on as many threads as `work` warrants. Where someone listens to their progress, a long job leaves the
/// calling thread free to report it.
template <typename Task>
void parallel_for(Index count, const Threads& threads, double work, Task task) {
    const bool is_watched = threads.progress && work >= long_work;
    std::atomic<Index> done = 0;
    const auto run = [&] {
        parallel_for(count, threads.for_work(work), [&](Index i) {
            task(i);
            if (is_watched) {
                ++done;
            }
        });
    };
    if (is_watched) {
        await_reporting(start_beside(run),
                        [&] { threads.progress(static_cast<double>(done) / static_cast<double>(count)); });
    } else {
        run();
    }
    if (threads.progress) {
        threads.progress(std::nullopt);
    }
}

} // namespace chromalife::cpu
