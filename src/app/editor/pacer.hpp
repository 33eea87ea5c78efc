#pragma once

#include "core/base/stopwatch.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace chromalife::editor {

/// The share of a refresh period that a frame may take. The rest is for timing that is not exact.
inline constexpr double usable_share = 0.9;

/// The seconds of each frame that are left for stepping, when drawing it takes `drawing`. A frame that overruns the
/// screen's refresh waits for the next one, so this fills a whole number of periods, nearly.
[[nodiscard]] double stepping_budget(double refresh_period, double drawing);

/// Turns time into generations: as many as the speed asks for, whatever the frame rate, but never more than the
/// device gets through in a moment. What it cannot do is forgotten, so that no backlog builds up.
class Pacer {
public:
    /// The generations to make now that `seconds` have passed. At an infinite speed they fill the `budget`.
    /// They come in whole strides, where the device can afford one.
    [[nodiscard]] std::int64_t due(double seconds, double speed, double budget, double stride = 1);
    /// The part of the next stride that has gone by.
    [[nodiscard]] double phase() const { return owed_; }
    /// How long until the next one is due.
    [[nodiscard]] double seconds_to_wait(double speed) const { return (1 - owed_) / speed; }

    void record(std::int64_t generations, double seconds);
    /// How fast the engine could go; 0 until it has been timed.
    [[nodiscard]] double top_speed() const { return top_speed_; }

private:
    double owed_ = 0;
    double top_speed_ = 0;
};

/// Measures the generations that are made in a second of the wall clock, drawing and waiting included.
class Speedometer {
public:
    /// Call this when they have been made.
    void count(std::int64_t generations);
    [[nodiscard]] std::optional<double> reading() const { return reading_; }

private:
    /// From the end of the first count, so that even a single slow generation is measured whole.
    std::optional<Stopwatch> stopwatch_;
    std::int64_t generations_ = 0;
    std::optional<double> reading_;
};

/// "0.42 gen/s", "30 gen/s" or "1.1e+09 gen/s".
[[nodiscard]] std::string speed_text(double generations_a_second);

} // namespace chromalife::editor
