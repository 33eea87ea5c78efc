#include "cpu/kernels.hpp"

#include "model/truth_table.hpp"

namespace chromalife::cpu {

CompiledRule::CompiledRule(Rule source) : rule(std::move(source)) {
    if (rule.radius() > 1) {
        outline = chromalife::outline(rule.neighborhood);
        return;
    }
    Rule two_states = rule;
    two_states.states = 2;
    is_life = two_states == Rule{};

    for (const Outcome outcome : rule.table ? table_by_block(rule) : table_by_total(rule)) {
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
