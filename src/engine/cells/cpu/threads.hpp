#pragma once

#include "core/base/progress.hpp"
#include "core/rules/rule.hpp"

#include <optional>

/// How many threads a job gets. Work is counted in cell updates of Life, of which a core makes some 50 in a nanosecond.
namespace chromalife::cpu {

/// The least work that is worth a thread. A job ends only when all of its threads have had a core, and on a busy
/// machine that takes milliseconds however little they have to do.
inline constexpr double work_per_thread = 1 << 27;
/// The same for threads that the user asked for, who is taken to have the cores free: about what waking one costs.
inline constexpr double work_per_asked_thread = 1 << 19;

/// From this much work on, a job reports its progress while it runs, and not only at its end.
inline constexpr double long_work = 1 << 28;

/// The work of stepping one cell.
[[nodiscard]] double step_work(const Rule& rule);
/// The work of bringing one trail up to date.
[[nodiscard]] double fold_work(int generations);
/// The work of sowing a cell or reading its color, and of clearing a word of new memory.
inline constexpr double visit_work = 64;

/// The threads that `cores` can keep running, within a container's quota of cores' worth of time.
[[nodiscard]] int threads_within(int cores, std::optional<double> quota);

struct Threads {
    int most;
    /// Whether the user asked for that many.
    bool is_asked_for;
    ProgressSink progress;

    [[nodiscard]] int for_work(double work) const;
};

} // namespace chromalife::cpu
