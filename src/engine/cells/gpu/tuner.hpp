#pragma once

#include "core/base/geometry.hpp"

#include <limits>
#include <optional>
#include <vector>

namespace chromalife::gpu {

/// A way to step. All give the same cells, and which is fastest differs by device, rule and size.
struct Variant {
    /// The generations in one dispatch.
    int depth = 1;
    /// The rows that one invocation walks down. It is even.
    Index strip = 2;
    bool operator==(const Variant&) const = default;
};

/// Finds the fastest variant by having a run's own batches timed. It reads no clock and knows no device.
///
/// It tries each depth, and then longer and shorter strips for the best. A trial costs time, most of it the
/// compiler's, so one starts only when the run has lasted several times that long: a short run never pays.
class Tuner {
public:
    struct Choices {
        /// A variant for each depth that may be used, in the order to try them. A run starts with the first.
        std::vector<Variant> depths;
        Index longest_strip = 2;
        /// A depth whose pass would take longer is not tried, for fear of a driver's watchdog.
        double longest_pass_seconds = 0;
        /// Whether to go from trial to trial at once, whatever they cost.
        bool is_eager = false;
    };

    explicit Tuner(Choices choices);

    [[nodiscard]] Variant best() const { return fastest().variant; }
    /// The fastest that has been tried and is no deeper, if there is one.
    [[nodiscard]] std::optional<Variant> best_within(int depth) const;
    /// Whether there is nothing left to try.
    [[nodiscard]] bool is_settled() const { return !is_on_trial() && !next_variant(); }

    /// A variant to time the next batch with, if it is time for that. Otherwise the batch runs with best().
    [[nodiscard]] std::optional<Variant> trial_for(int generations);
    /// Tells how that batch went.
    void record(int generations, double seconds);

private:
    struct Trial {
        Variant variant;
        int batches = 0;
        /// Of the batches after the first, which includes compiling.
        double seconds_timed = 0;
        /// In its best batch.
        double seconds_a_generation = std::numeric_limits<double>::infinity();
    };

    [[nodiscard]] const Trial& fastest() const;
    [[nodiscard]] bool is_on_trial() const;
    [[nodiscard]] std::optional<Variant> next_variant() const;

    Choices choices_;
    std::vector<Trial> trials_;
    /// What trials may still waste.
    double spare_seconds_ = 0;
};

} // namespace chromalife::gpu
