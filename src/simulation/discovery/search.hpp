#pragma once

#include "simulation/discovery/breeding.hpp"
#include "simulation/discovery/trial.hpp"

namespace chromalife::discovery {

struct Candidate {
    Rules rules;
    Trial trial;
};

/// Tries one set of rules after another, so that its caller decides how long to go on. The same world gives the same
/// candidates on every machine.
class Search {
public:
    enum class Scope { whole_breed, variations };

    /// Takes the rules, before any scaling, the soup and the seed. Throws an InputError if the rules have no breed.
    Search(const World& world, Scope scope);

    /// Returns the next candidate if it is lively.
    std::optional<Candidate> try_next();

    /// The liveliest so far.
    [[nodiscard]] const std::optional<Candidate>& best() const { return best_; }
    [[nodiscard]] int trials() const { return trials_; }

private:
    [[nodiscard]] Rules next_rules();

    World world_;
    Scope scope_;
    std::optional<Breed> breed_;
    Dice dice_;
    std::optional<Candidate> best_;
    int trials_ = 0;
};

} // namespace chromalife::discovery
