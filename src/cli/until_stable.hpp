#pragma once

#include "simulation/analysis/stability.hpp"

namespace chromalife::cli {

/// What `run --until-stable` watches for between its strides: cells that repeat. It only reads the world.
class UntilStable {
public:
    /// The run is to make `generations` from `first` on. Throws an InputError if its cells cannot become stable.
    UntilStable(const Scene& scene, bool is_wanted, std::int64_t first, std::int64_t generations);

    /// Call it when the simulator is at the run's first generation.
    void begin(const Simulator& simulator);
    /// How many generations may be made before the next call. It is 0 once the cells have repeated, and may be after an
    /// interrupt.
    [[nodiscard]] std::int64_t free_generations(const Simulator& simulator) {
        return watch_ ? watch_->free_generations(simulator.generation()) : max_generation;
    }

    /// The cycle, in the world's own generations, once the run has come to its first repeat.
    [[nodiscard]] std::optional<analysis::Cycle> cycle() const { return watch_ ? watch_->cycle() : std::nullopt; }

    /// Those of the channels, once the run has ended. An interrupt throws Canceled.
    [[nodiscard]] PerChannel<std::optional<analysis::Cycle>> cycles_of_channels(const Simulator& simulator) {
        return watch_.value().cycles_of_channels(simulator.generation());
    }

private:
    bool is_wanted_;
    std::int64_t generations_;
    std::optional<analysis::StabilityWatch> watch_;
};

} // namespace chromalife::cli
