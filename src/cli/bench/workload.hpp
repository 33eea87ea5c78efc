#pragma once

#include "core/base/stopwatch.hpp"
#include "simulation/opengl/opengl_backends.hpp"
#include "simulation/simulator/simulator.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::bench {

enum class Mode { batch, live, view, fit, cells, leap, settled };
inline constexpr std::array<std::string_view, 7> mode_names{"batch", "live", "view", "fit", "cells", "leap", "settled"};

[[nodiscard]] constexpr std::string_view to_string(Mode mode) {
    return mode_names.at(static_cast<std::size_t>(mode));
}

/// What each mode times, for readers who have not seen the manual.
inline constexpr std::array<std::string_view, 7> mode_meanings{
    "in color, with the trails complete at the end",
    "in color, complete after every generation",
    "a 1920x1080 frame of each generation",
    "the whole world in each 1920x1080 frame",
    "no trails",
    "a long run, its trails rebuilt at the end",
    "ash without trails, asleep; only the cells that were stepped count as updates"};

[[nodiscard]] constexpr std::string_view meaning_of(Mode mode) {
    return mode_meanings.at(static_cast<std::size_t>(mode));
}

[[nodiscard]] constexpr bool draws(Mode mode) {
    return mode == Mode::view || mode == Mode::fit;
}

/// Whether a run is one call, which the engine is free to batch and fuse.
[[nodiscard]] constexpr bool runs_unbroken(Mode mode) {
    return mode == Mode::batch || mode == Mode::cells || mode == Mode::leap || mode == Mode::settled;
}

[[nodiscard]] constexpr bool has_trails(Mode mode) {
    return mode != Mode::cells && mode != Mode::settled;
}

/// The least that a tuned engine is timed for in `leap`.
inline constexpr std::int64_t leap_generations = 4096;
/// The age at which `settled` takes a soup for ash, and the most generations that it then times at once.
inline constexpr std::int64_t settling_generations = 16'384;

/// Repeated runs of the same length.
struct Timing {
    std::int64_t generations = 0;
    /// The median run.
    double seconds = 0;
    double fastest = 0;
    double slowest = 0;
    int runs = 0;
    /// Of their cell updates, the share that was made and not slept through.
    double share_stepped = 1;

    /// From the fastest run to the slowest, as a share of the median.
    [[nodiscard]] double spread() const { return (slowest - fastest) / seconds; }
    [[nodiscard]] double generations_per_second() const { return static_cast<double>(generations) / seconds; }
};

/// A world on an engine, advanced as a mode says. Where the options ask for it, it is tuned before it starts.
class Workload {
public:
    Workload(Settings settings, const EngineOptions& options, Mode mode, OpenGlBackends& context);

    [[nodiscard]] Engine& engine() const { return simulator_.engine(); }

    /// Returns the seconds until the device had finished.
    double run(std::int64_t generations);
    /// Runs until shaders are compiled and pages touched, and returns the generations that take about `seconds`.
    [[nodiscard]] std::int64_t warm_up(double seconds);
    [[nodiscard]] Timing time(std::int64_t generations, int runs);

    /// As far as the mode lets the engine batch and fuse.
    [[nodiscard]] Method method() const;
    /// The bytes that a generation has to move at the least, if the rule and the mode have such a figure.
    [[nodiscard]] std::optional<double> bytes_per_generation() const;

private:
    void tune();
    void run_frames(std::int64_t frames);

    Mode mode_;
    Simulator simulator_;
    gl::Texture frame_;
};

} // namespace chromalife::bench
