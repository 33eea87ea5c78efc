#include "core/programs/program.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"
#include "simulation/discovery/breeding.hpp"

#include <bit>
#include <cmath>

namespace chromalife::discovery {
namespace {

/// Moves one end of a range, or both, by up to a twentieth of the cells. It may reach 0 only if it did.
void nudge(CountRange& range, int cells, Dice& dice) {
    const int step = dice.between(1, std::max(1, cells / 20)) * (dice.one_in(2) ? 1 : -1);
    const int ends = dice.between(1, 3);
    range.low = std::clamp(range.low + ((ends & 1) != 0 ? step : 0), std::min(range.low, 1), cells);
    range.high = std::clamp(range.high + ((ends & 2) != 0 ? step : 0), range.low, cells);
}

/// Scales a number by up to `percent`, and keeps it to four decimals so that the rule stays short.
void nudge(double& value, int percent, double low, double high, Dice& dice) {
    value = std::clamp(std::round(value * (1000 + dice.between(-10 * percent, 10 * percent)) * 10) / 10000, low, high);
}

Rule with_other_counts(Rule rule, Dice& dice) {
    const int cells = rule.neighborhood.size();
    const bool is_birth = dice.one_in(2);
    Counts& counts = is_birth ? rule.counts().birth : rule.counts().survival;
    if (rule.states > 2 && dice.one_in(5)) {
        rule.states = std::clamp(rule.states + dice.between(-2, 2), 3, max_states);
    } else if (std::vector<CountRange> ranges = counts.ranges(); rule.radius() > 1 && !ranges.empty()) {
        nudge(dice.one_of(ranges), cells, dice);
        counts = Counts(std::move(ranges));
    } else {
        const int count = dice.between(is_birth ? 2 : 0, cells);
        counts = counts.with(count, !counts.contains(count));
    }
    return rule;
}

Rule with_other_updates(Mnca mnca, Dice& dice) {
    if (mnca.updates.size() < Mnca::max_updates && dice.one_in(12)) {
        Mnca::Update added = dice.one_of(mnca.updates);
        const int cells = static_cast<int>(mnca.neighborhoods[added.neighborhood].offsets().size());
        added.counts.low = dice.between(std::min(1, cells), cells);
        added.counts.high = std::min(cells, added.counts.low + cells / 20);
        mnca.updates.push_back(added);
    }
    Mnca::Update& update = dice.one_of(mnca.updates);
    nudge(update.counts, static_cast<int>(mnca.neighborhoods[update.neighborhood].offsets().size()), dice);
    return rule_of(std::move(mnca));
}

Rule with_other_kernel(Lenia lenia, Dice& dice) {
    const auto unrouted = [](Lenia::Kernel kernel) {
        kernel.route.reset();
        return kernel;
    };
    const Lenia::Kernel old = unrouted(dice.one_of(lenia.kernels));
    Lenia::Kernel next = old;
    nudge(next.center, 8, 0, 1, dice);
    nudge(next.width, 12, Lenia::min_width, 1, dice);
    if (lenia.kernels.size() > 1) {
        nudge(next.weight, 20, 0, 1000, dice);
    }
    // Those that differ only in their channels stay alike.
    for (Lenia::Kernel& kernel : lenia.kernels) {
        if (unrouted(kernel) == old) {
            next.route = kernel.route;
            kernel = next;
        }
    }
    return rule_of(std::move(lenia));
}

Rule with_other_parameter(const RuleProgram& program, Dice& dice) {
    const RuleProgram::Parameter& parameter =
        program.parameters[dice.between(0, static_cast<int>(program.parameters.size()) - 1)];
    const auto [low, high] = parameter.range;
    const std::int64_t step =
        dice.between(1, static_cast<int>(std::max<std::int64_t>(1, (std::int64_t{high} - low) / 6)));
    const std::int64_t value = std::clamp<std::int64_t>(parameter.usual + (dice.one_in(2) ? step : -step), low, high);
    return rule_of(read_program(program.text_with({{parameter.name, static_cast<program::Value>(value)}})));
}

Rule changed(const Rule& rule, Dice& dice) {
    if (const auto* const program = rule.as<RuleProgram>()) {
        return with_other_parameter(*program, dice);
    }
    if (const auto* const mnca = rule.as<Mnca>()) {
        return with_other_updates(*mnca, dice);
    }
    if (const auto* const lenia = rule.as<Lenia>()) {
        return with_other_kernel(*lenia, dice);
    }
    if (rule.as<BlockTable>() != nullptr) {
        BlockTable table = block_table(rule);
        flip_arrangement(table, dice);
        return rule_of_table(table, rule.states);
    }
    return with_other_counts(rule, dice);
}

} // namespace

void flip_arrangement(BlockTable& table, Dice& dice) {
    unsigned block = 0;
    while (std::popcount(block) < 3) {
        block = dice.between(0, static_cast<int>(table.size()) - 1);
    }
    const bool lives = !table[block];
    for (int way = 0; way < 8; ++way) {
        table[block] = lives;
        unsigned image = 0;
        for_each_cell({{-1, -1}, {3, 3}}, [&](Point cell) {
            // Two reflections in turn go through all eight.
            const Point reflected = way % 2 == 0 ? Point{cell.y, cell.x} : Point{-cell.x, cell.y};
            image |= (block & block_bit(cell)) != 0 ? block_bit(reflected) : 0;
        });
        block = image;
    }
}

Rules mutated(const Rules& rules, Dice& dice) {
    const bool are_alike = rules == in_every_channel(rules[0]);
    const int channel = are_alike ? 0 : dice.between(0, channel_count - 1);
    const Rule& old = rules[channel];
    Rules next = rules;
    // A rule with every number at a limit might never change.
    for (int attempt = 0; attempt < 100 && next[channel] == old; ++attempt) {
        const Rule rule = changed(old, dice);
        next[channel] = rule.births_from_nothing() && !old.births_from_nothing() ? old : rule;
    }
    return are_alike ? in_every_channel(next[0]) : next;
}

} // namespace chromalife::discovery
