#pragma once

#include "core/base/progress.hpp"
#include "core/world/world.hpp"

#include <functional>
#include <span>

namespace chromalife {

enum class EngineKind { automatic, gpu, cpu, reference, textbook, hashlife };
inline constexpr std::array<std::string_view, 6> engine_names{"auto",      "gpu",      "cpu",
                                                              "reference", "textbook", "hashlife"};

/// From gpu to textbook.
[[nodiscard]] constexpr std::span<const std::string_view> bounded_engine_names() {
    return std::span(engine_names).subspan(1, 4);
}

[[nodiscard]] constexpr std::string_view to_string(EngineKind kind) {
    return engine_names.at(static_cast<std::size_t>(kind));
}

[[nodiscard]] constexpr bool runs_on_device(EngineKind kind) {
    return kind == EngineKind::gpu || kind == EngineKind::textbook;
}

/// Which trails are stored. The others are rebuilt when they are needed.
enum class KeepTrails { all, view };
inline constexpr std::array<std::string_view, 2> keep_trails_names{"all", "view"};

inline constexpr int max_batch = 32;
inline constexpr int max_fuse = 16;
/// An engine times its ways to step only on this many generations at once. Fewer are a window's frames, which a trial
/// would hold up.
inline constexpr int shortest_tuned_run = 8;
inline constexpr int max_threads = 1024;

/// How a world is computed. None of it changes a cell or a trail. What is left out is chosen from the machine.
struct EngineOptions {
    EngineKind kind = EngineKind::automatic;
    std::optional<int> batch;
    /// A multiple of 128.
    std::optional<Index> tile;
    std::optional<int> threads;
    /// The most generations in one dispatch of the gpu engine.
    std::optional<int> fuse;
    /// The GPU to use without a window, by its number.
    std::optional<int> device;
    /// By default all, if they fit.
    std::optional<KeepTrails> keep_trails;
    /// Whether the settled parts of a world are skipped. By default they are, but not in a benchmark.
    std::optional<bool> sleep;
    /// For a window: the pixels of its screen. By default, a much larger world then keeps only the trails in view.
    std::optional<Index> screen_pixels;
    /// On the infinite plane: another engine, which is tried now and then, and takes over where it is faster.
    std::optional<EngineKind> rival;
    /// Whether `automatic` may name one. Trying it takes up to two seconds at a time, which a window cannot spare.
    bool may_race = true;
    /// Called many times a second in a jump. If it throws, the world stays at a generation that it had reached.
    std::function<void()> heartbeat;
    /// The same while trails are rebuilt to be read. If it throws, so does the reading.
    std::function<void()> rebuilding_heartbeat;
    /// Unlike those, it is called in the middle of a generation too, and of any other long work.
    ProgressSink progress;
    /// For a benchmark: time every way to step in the first batches, and not only as the run grows long enough to pay.
    bool tunes_at_once = false;
    /// For a benchmark of folding: whether a long stretch may be stepped without it.
    bool may_leap = true;
    /// The most memory to take, where others have a claim on what is free. On an unbounded world, for its cells.
    std::optional<std::int64_t> most_bytes;

    [[nodiscard]] bool sleeps() const { return sleep.value_or(true); }
    /// How much of some free memory may be taken.
    [[nodiscard]] std::int64_t share_of(std::int64_t free_bytes) const {
        return std::min(free_bytes, most_bytes.value_or(free_bytes));
    }
};

} // namespace chromalife
