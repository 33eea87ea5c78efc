#pragma once

#include "simulation/simulator/simulator.hpp"
#include "simulation/simulator/world_merger.hpp"

namespace chromalife::film {

/// Leads the end of a film into its start. The cells from just before the start spread over a copy of the world from
/// many places, as fronts that grow, and their trails follow. Nothing is ever blended.
class LoopJoin {
public:
    /// `before` is as many generations before the film's first as `ending` is before its last.
    LoopJoin(Simulator before, Simulator ending, std::int64_t generations);

    /// Makes a generation. From the last but one, the world is just the one from before the start.
    void step();
    [[nodiscard]] Simulator& world() { return ending_; }

private:
    Simulator before_;
    Simulator ending_;
    std::int64_t generations_;
    std::int64_t made_ = 0;
    /// A cell's rank is when the fronts get there.
    WorldMerger fronts_;
};

} // namespace chromalife::film
