#pragma once

#include "base/geometry.hpp"

#include <exception>

namespace chromalife::cpu {

/// Runs `task(i)` for each i below `count` on up to `threads` threads, and rethrows what one of them threw.
template <typename Task>
void parallel_for(Index count, int threads, Task task) {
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

} // namespace chromalife::cpu
