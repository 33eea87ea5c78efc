#pragma once

#include "simulation/analysis/scout.hpp"

namespace chromalife::analysis {

struct Cycle {
    /// The first generation that comes again, and the least number of generations after which it does.
    std::int64_t start;
    std::int64_t period;
    /// How far the cells have moved by then.
    Point displacement;

    [[nodiscard]] std::int64_t first_repeat() const { return start + period; }
};

/// Finds where a scout's cells start to repeat, by a baby-step giant-step search: about sqrt(generations) looks.
///
/// It keeps the fingerprints of the generations that are multiples of a *spacing*. A *probe* takes those of that many
/// in a row. If the cells were in their cycle a period before the probe, one of the row lies a period after one that
/// is kept. So a probe without a match proves that nothing has repeated yet. A match is only a suspicion, until two
/// generations have been compared cell for cell; if they differ, it starts over with other fingerprints.
class CycleFinder {
public:
    /// The most of the scout's marks that it holds at once.
    static constexpr int marks = 2;

    /// The scout must outlive it. It finds any cycle whose first repeat is at most `limit`, and may find one just past.
    CycleFinder(Scout& scout, Likeness likeness, std::int64_t limit)
        : scout_(scout), likeness_(likeness), limit_(limit) {}

    [[nodiscard]] const std::optional<Cycle>& cycle() const { return cycle_; }
    /// No generation up to this one repeats an earlier one.
    [[nodiscard]] std::int64_t cleared() const { return cleared_; }
    /// The population in that generation, once it has searched.
    [[nodiscard]] const Population& cleared_population() const { return cleared_population_; }
    [[nodiscard]] bool is_done() const { return cycle_ || (has_searched_ && cleared_ == limit_); }

    /// Finds the cycle, or clears at least half as many generations again. If it is canceled, it cannot go on.
    void search_further();

private:
    /// Two generations with the same fingerprint.
    struct Match {
        std::int64_t earlier;
        std::int64_t distance;
    };

    [[nodiscard]] std::uint64_t fingerprint() const { return scout_.fingerprint(likeness_, attempt_); }
    void search_one_stretch();
    void clear(std::int64_t generation, const Population& population);
    /// Stops short at a fingerprint that it has seen.
    void walk_to(std::int64_t generation, std::int64_t spacing);
    /// The closest match, whose distance is then the least period.
    [[nodiscard]] std::optional<Match> probe(std::int64_t spacing);
    [[nodiscard]] std::optional<Cycle> confirm(const Match& match);
    /// The first of `first`, `first + step` and so on that matches the generation a period later. It gives up once it
    /// has tried one that is not before `last`.
    [[nodiscard]] std::optional<std::int64_t> first_to_return(std::int64_t first, std::int64_t last, std::int64_t step,
                                                              std::int64_t period);

    Scout& scout_;
    Likeness likeness_;
    std::int64_t limit_;
    int attempt_ = 0;
    /// The last generation that had each fingerprint.
    std::unordered_map<std::uint64_t, std::int64_t> seen_;
    double seconds_of_last_stretch_ = 0;
    bool has_searched_ = false;
    std::int64_t cleared_ = 0;
    Population cleared_population_{};
    std::optional<Cycle> cycle_;
};

} // namespace chromalife::analysis
