#pragma once

#include "simulation/analysis/identity.hpp"
#include "simulation/objects/cores.hpp"

#include <deque>

namespace chromalife::analysis {

/// Finds out what a pattern on the plane becomes by taking it apart: docs/internals/census.md. Unlike a CycleFinder, it
/// needs no repeat of the whole. Whatever it answers has been proved, but may lie past the caller's limit.
class SettlingWatch {
public:
    /// The scout outlives it, and nothing is an obstacle to splitting under the channel's rule.
    SettlingWatch(Scout& scout, int channel, const Heartbeat& heartbeat);

    /// Runs the scout from its start to about that generation, with cheap looks on the way, or until `gives_up` says
    /// so of a population.
    [[nodiscard]] std::optional<Identity> watch_until(std::int64_t generation,
                                                      const std::function<bool(std::int64_t)>& gives_up);
    /// Also for long periods, guns and puffers. It leaves the scout where it is, unless it finds something.
    [[nodiscard]] std::optional<Identity> look_closely(const objects::CoreEffort& effort);

private:
    struct Snapshot {
        std::int64_t generation;
        objects::Cells cells;
    };
    using Claim = std::function<bool(const Snapshot&)>;

    [[nodiscard]] Snapshot read() const;
    /// False if there are too many cells.
    bool take_snapshot();
    [[nodiscard]] std::optional<Identity> as_objects(std::int64_t work);
    [[nodiscard]] std::optional<Identity> as_core(const objects::CoreEffort& effort);
    /// Fills in what is known of pieces that all have one velocity.
    void describe_cycle(std::span<const objects::Piece> pieces, Identity& identity);
    /// The first generation of those up to `known` in which a claim holds, taking it to stay true once it is.
    [[nodiscard]] Snapshot first_with(const Claim& claim, std::int64_t known);
    /// Goes on from there through every generation up to `last`, as far as its work allows, in case it did not. It
    /// returns the generation after the last lapse, and its population.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> past_lapses(const Claim& claim, Snapshot first,
                                                                    std::int64_t last);

    Scout& scout_;
    int channel_;
    objects::Stepper stepper_;
    objects::Orbits orbits_{stepper_};
    /// The last few, the latest first.
    std::deque<Snapshot> snapshots_;
};

} // namespace chromalife::analysis
