#pragma once

#include "simulation/analysis/cycle_finder.hpp"

namespace chromalife::analysis {

/// What, from generation `first` on, could disturb cells that have begun to repeat.
enum class Disturbance { none, keyframe, rain, emitter, video, program };
[[nodiscard]] Disturbance disturbance(const Scene& scene, std::int64_t first);

/// Tells a run how far it may go before its cells repeat. It only reads the world.
class StabilityWatch {
public:
    /// From the simulator's present generation, for at most `generations`. Throws an
    /// InputError if a second copy of the cells does not fit.
    StabilityWatch(const Simulator& simulator, std::int64_t generations, Heartbeat heartbeat);

    /// How many generations may be made from this one before the next call. It is 0 once the cells have repeated, at
    /// the limit, and if the heartbeat throws Canceled.
    [[nodiscard]] std::int64_t free_generations(std::int64_t generation);
    /// In the world's own generations, once the run has come to the first repeat.
    [[nodiscard]] const std::optional<Cycle>& cycle() const { return cycle_; }

    /// Once the run has ended in `generation`: the cycle of each channel that has repeated by then. Channels that read
    /// each other have only that of the whole. It ends the watch.
    [[nodiscard]] PerChannel<std::optional<Cycle>> cycles_of_channels(std::int64_t generation);

private:
    std::int64_t first_;
    Scout scout_;
    CycleFinder finder_;
    std::optional<Cycle> cycle_;
};

} // namespace chromalife::analysis
