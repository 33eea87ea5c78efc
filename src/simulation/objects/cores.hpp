#pragma once

#include "simulation/objects/orbit.hpp"

namespace chromalife::objects {

/// The part of a gun or a puffer that repeats, without the objects that it has sent out.
struct Core {
    /// That of its first phase.
    Index generation;
    Velocity velocity;
    std::vector<Cells> phases;

    /// Whether cells hold it as it is in a generation.
    [[nodiscard]] bool is_in(const Cells& cells, Index their_generation) const;
};

struct CoreEffort {
    /// The most for which the population is watched, which takes three periods.
    Index generations;
    /// As the Stepper counts it. Most is kept for a proof, and is spent only where the population grows evenly.
    std::int64_t work;
};

/// Runs cells on until it can prove that they are, for good, one core, the objects that it sends out in every period,
/// and others that meet nothing. It counts generations from theirs.
[[nodiscard]] std::optional<Core> find_core(Orbits& orbits, Cells cells, const CoreEffort& effort);

} // namespace chromalife::objects
