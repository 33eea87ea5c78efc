#pragma once

#include "core/rules/rule.hpp"

namespace chromalife {

/// A wide rule or an MNCA as the tuned engines run it: some totals, and stages that each decide a cell anew by one of
/// them and by what the stage before has left. A wide rule has one of each.
struct WidePlan {
    struct Tally {
        /// Without it, the channel that is stepped.
        std::optional<int> channel;
        std::vector<Span> outline;
        int highest_total;
    };

    struct Stage {
        int tally;
        Counts birth;
        /// The totals at which a live cell survives, or at which it dies if those are fewer ranges.
        Counts of_living;
        bool lists_deaths;
    };

    WidePlan() = default;
    explicit WidePlan(const Rule& rule);

    /// The most ranges in one list of a stage; at least 1.
    [[nodiscard]] int most_ranges() const;

    std::vector<Tally> tallies;
    std::vector<Stage> stages;
};

} // namespace chromalife
