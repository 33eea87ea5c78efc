#include "simulation/discovery/search.hpp"

#include "core/rules/scaling.hpp"
#include "core/world/parameters.hpp"

namespace chromalife::discovery {

Search::Search(const World& world, Scope scope)
    : world_(world), scope_(scope), breed_(breed_of(world.rules)), dice_(static_cast<unsigned>(world.seed)) {
    for (int channel = 0; channel < channel_count; ++channel) {
        world_.rules[channel] = before_scaling(with_parameters_written(world, channel));
    }
    world_.parameters.clear();
}

Rules Search::next_rules() {
    // Random rules have eight neighbors. Many mutations keep a smaller neighborhood, and get as far.
    const bool has_fewer_neighbors =
        world_.rules[0].family() == RuleFamily::life_like && world_.rules[0].neighborhood.size() < 8;
    if (scope_ == Scope::whole_breed && !has_fewer_neighbors && breed_) {
        return random_rules(*breed_, dice_);
    }
    Rules rules = world_.rules;
    for (int changes = dice_.between(1, scope_ == Scope::whole_breed ? 20 : 3); changes > 0; --changes) {
        rules = mutated(rules, dice_);
    }
    return rules;
}

std::optional<Candidate> Search::try_next() {
    ++trials_;
    World world = world_;
    world.rules = next_rules();
    if (world.rules == world_.rules) {
        return std::nullopt;
    }
    Candidate candidate{world.rules, run_trial(world)};
    if (candidate.trial.fate() != Fate::lively) {
        return std::nullopt;
    }
    if (!best_ || candidate.trial.score() > best_->trial.score()) {
        best_ = candidate;
    }
    return candidate;
}

} // namespace chromalife::discovery
