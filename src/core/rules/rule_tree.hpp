#pragma once

#include "core/rules/rule.hpp"

#include <cstdint>

namespace chromalife {

/// A rule table or tree of Golly's, as a decision tree with one look-up for each cell that it reads.
/// Equal subtrees are stored once.
struct RuleTree {
    std::string name;
    int states = 2;
    /// The offsets of the cells that are read, in the order of the look-ups. They lie within one cell of the middle.
    std::vector<Point> inputs;
    /// It starts with a row for each input, which gives the branch that each state takes there. States that an input
    /// never tells apart share one. Then come the nodes, each an entry for each branch. An entry is where the next node
    /// starts, or after the last input the new state.
    std::vector<std::uint32_t> nodes;
    std::uint32_t root = 0;
    /// Whether its squares stand for hexagons.
    bool is_hexagonal = false;
    /// For each state, its red, green and blue, and a name, which may be empty.
    std::vector<std::array<std::uint8_t, 3>> colors;
    std::vector<std::string> state_names;
    /// A .rule file that gives all of this back: the one that it was read from, without its remarks and icons.
    /// Empty for History and Super, whose name says all.
    std::string source;
    /// For those two: the rule that their live cells follow where there is no wall.
    std::string unmarked_rule;

    [[nodiscard]] std::uint32_t follow(std::uint32_t node, std::size_t depth, int state) const {
        return nodes[node + nodes[depth * states + state]];
    }
    /// Starts the nodes with a branch for every state.
    void branch_on_all_states() {
        nodes.resize(inputs.size() * states);
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            nodes[i] = static_cast<std::uint32_t>(i % states);
        }
    }
    /// `state_at(Point)` tells of the cell at an offset.
    template <typename StateAt>
    [[nodiscard]] std::uint8_t next_state(StateAt state_at) const {
        std::uint32_t entry = root;
        for (std::size_t depth = 0; depth < inputs.size(); ++depth) {
            entry = follow(entry, depth, state_at(inputs[depth]));
        }
        return static_cast<std::uint8_t>(entry);
    }
    bool operator==(const RuleTree&) const = default;
};

[[nodiscard]] inline Rule rule_of(const std::shared_ptr<const RuleTree>& tree) {
    return {.law = tree, .states = tree->states};
}

[[nodiscard]] inline Rule rule_of(RuleTree tree) {
    return rule_of(std::make_shared<const RuleTree>(std::move(tree)));
}

} // namespace chromalife
