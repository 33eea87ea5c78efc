#pragma once

#include "core/rules/rule_tree.hpp"
#include "engine/engine.hpp"
#include "support/random_rules.hpp"

#include <numeric>

namespace chromalife::test {

/// A tree that reads some of the nine cells in a random order, with `breadth` random nodes for each.
/// Without `with_b0`, empty space stays empty.
[[nodiscard]] inline Rule random_tree(Dice& dice, int states, int inputs, int breadth, bool with_b0 = false) {
    RuleTree tree{.name = "Random", .states = states};
    for_each_cell({{-1, -1}, {3, 3}}, [&](Point offset) {
        tree.inputs.insert(tree.inputs.begin() + dice.between(0, static_cast<int>(tree.inputs.size())), offset);
    });
    tree.inputs.resize(inputs);
    tree.branch_on_all_states();
    std::vector<std::uint32_t> entries(states);
    std::iota(entries.begin(), entries.end(), 0);
    for (int level = 0; level < inputs; ++level) {
        std::vector<std::uint32_t> nodes;
        for (int node = 0; node < breadth; ++node) {
            nodes.push_back(static_cast<std::uint32_t>(tree.nodes.size()));
            for (int state = 0; state < states; ++state) {
                const int random = dice.between(0, static_cast<int>(entries.size()) - 1);
                tree.nodes.push_back(
                    entries[node == 0 && state <= 1 ? state ^ (with_b0 && level == 0 ? 1 : 0) : random]);
            }
        }
        entries = nodes;
    }
    tree.root = entries.front();
    return rule_of(std::move(tree));
}

/// Gives a third of a box's cells a random state, in each channel.
inline void scatter_states(Engine& engine, const Box& box) {
    Dice dice(7);
    std::vector<std::uint8_t> states(box.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        std::ranges::generate(states, [&] {
            return static_cast<std::uint8_t>(dice.one_in(3) ? dice.between(1, engine.world().rules[channel].states - 1)
                                                            : 0);
        });
        engine.place_cells(channel, box, states);
    }
}

} // namespace chromalife::test
