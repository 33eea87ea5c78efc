#include "engine/cells/cpu/kernels.hpp"

#include "core/rules/truth_table.hpp"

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

std::vector<Word> terms_of(const TruthTable& table) {
    std::vector<Word> terms;
    for (const Outcome outcome : table) {
        terms.push_back(outcome == Outcome::alive ? ~Word{0} : 0);
    }
    // The Moebius transform.
    for (std::size_t bit = 1; bit < terms.size(); bit *= 2) {
        for (std::size_t i = 0; i < terms.size(); ++i) {
            terms[i] ^= (i & bit) != 0 ? terms[i ^ bit] : 0;
        }
    }
    return terms;
}

int highest_live_total_of(const TruthTable& table) {
    const auto last = std::find(table.rbegin(), table.rend(), Outcome::alive);
    return static_cast<int>((table.rend() - last - 1) / 2);
}

} // namespace

CompiledRule::CompiledRule(Rule source)
    : rule(std::move(source)), kind(step_kind(rule)), is_life(rule.counts_as_life()) {
    switch (kind) {
    case StepKind::counted:
        blocks = block_table(rule);
        terms = terms_of(table_by_total(rule));
        break;
    case StepKind::arranged:
        blocks = block_table(rule);
        terms = terms_of(table_by_block(rule));
        break;
    case StepKind::wide:
        wide = WidePlan(rule);
        break;
    case StepKind::volume: {
        const TruthTable table = table_by_total(rule);
        terms = terms_of(table);
        highest_live_total = highest_live_total_of(table);
        thresholds = {thresholds_of(table, 0), thresholds_of(table, 1)};
        break;
    }
    case StepKind::tree:
        tree.emplace(rule);
        break;
    case StepKind::program:
        break;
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
