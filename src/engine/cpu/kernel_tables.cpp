#include "engine/cpu/kernels.hpp"

#include "rules/truth_table.hpp"

namespace chromalife::cpu {

namespace {

std::vector<Threshold> thresholds_of(const TruthTable& table, std::size_t center) {
    std::vector<Threshold> thresholds;
    Outcome below = Outcome::dead;
    for (std::size_t total = 0; 2 * total < table.size(); ++total) {
        if (const Outcome outcome = table[2 * total + center]; outcome != Outcome::impossible && outcome != below) {
            below = outcome;
            std::ranges::generate(thresholds.emplace_back(),
                                  [&, digit = 0]() mutable { return (total >> digit++ & 1) != 0 ? 0 : ~Word{0}; });
        }
    }
    return thresholds;
}

} // namespace

CompiledRule::CompiledRule(Rule source) : rule(std::move(source)) {
    if (rule.radius() > 1) {
        outline = chromalife::outline(rule.neighborhood);
        return;
    }
    Rule two_states = rule;
    two_states.states = 2;
    is_life = two_states == Rule{};

    const TruthTable table = rule.table ? table_by_block(rule) : table_by_total(rule);
    if (rule.dimensions() == 3) {
        thresholds = {thresholds_of(table, 0), thresholds_of(table, 1)};
    }
    for (const Outcome outcome : table) {
        if (outcome == Outcome::alive) {
            highest_live_total = static_cast<int>(terms.size() / 2);
        }
        terms.push_back(outcome == Outcome::alive ? ~Word{0} : 0);
    }
    // The Moebius transform.
    for (std::size_t bit = 1; bit < terms.size(); bit *= 2) {
        for (std::size_t i = 0; i < terms.size(); ++i) {
            terms[i] ^= (i & bit) != 0 ? terms[i ^ bit] : 0;
        }
    }
}

TrailRates::TrailRates(const World& world)
    : transition(world.trail == TrailMode::transition), gain(world.v1), loss(-world.v0) {
    for (std::size_t byte = 0; byte < by_state.size(); ++byte) {
        for (std::size_t bit = 0; bit < 8; ++bit) {
            const bool set = (byte >> bit & 1) != 0;
            by_state[byte][bit] = set ? gain : loss;
            by_birth[byte][bit] = set ? gain : 0;
            by_death[byte][bit] = set ? loss : 0;
        }
    }
}

} // namespace chromalife::cpu
