#include "engine/cells/hashlife/leaf_rule.hpp"

#include "core/rules/truth_table.hpp"

namespace chromalife::hashlife {
namespace {

LeafRule::Kind kind_of(const Rule& rule) {
    if (rule.is_table()) {
        return LeafRule::Kind::tree;
    }
    if (rule.as<Totalistic>() == nullptr || rule.neighborhood.shape != Shape::box) {
        return LeafRule::Kind::by_block;
    }
    return rule.counts_as_life() ? LeafRule::Kind::life : LeafRule::Kind::by_total;
}

/// Adds the choices that a table needs, and returns the number of its value. Nothing if any value would do.
std::optional<std::uint8_t> decide(std::span<const Outcome> table, std::vector<LeafRule::Choice>& choices) {
    if (table.size() == 1) {
        return table[0] == Outcome::impossible ? std::nullopt
                                               : std::optional<std::uint8_t>(table[0] == Outcome::alive ? 1 : 0);
    }
    const std::size_t half = table.size() / 2;
    const auto if_clear = decide(table.first(half), choices);
    const auto if_set = decide(table.last(half), choices);
    if (!if_clear || !if_set || if_clear == if_set) {
        return if_clear ? if_clear : if_set;
    }
    const auto input = static_cast<std::uint8_t>(LeafRule::first_input + std::countr_zero(half));
    if (if_set == 1 && if_clear == 0) {
        return input;
    }
    const LeafRule::Choice choice{input, *if_set, *if_clear};
    const auto place = std::ranges::find(choices, choice) - choices.begin();
    if (place == std::ssize(choices)) {
        choices.push_back(choice);
    }
    return static_cast<std::uint8_t>(LeafRule::first_choice + place);
}

} // namespace

LeafRule::LeafRule(const Rule& rule) : kind(kind_of(rule)), states(rule.states), code(rule), planes(code.planes()) {
    if (kind == Kind::tree) {
        judge.emplace(rule);
        return;
    }
    answer = decide(kind == Kind::by_block ? table_by_block(rule) : table_by_total(rule), choices).value();
}

} // namespace chromalife::hashlife
