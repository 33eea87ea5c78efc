#pragma once

#include "core/rules/rule.hpp"
#include "engine/cells/cpu/tree_judge.hpp"
#include "engine/cells/hashlife/leaf.hpp"

namespace chromalife::hashlife {

/// A 2D rule of radius 1, in the form that step_leaves() runs.
struct LeafRule {
    explicit LeafRule(const Rule& rule);

    enum class Kind {
        /// It has a circuit of its own.
        life,
        /// The inputs are the bits of an index into table_by_total().
        by_total,
        /// The inputs are the bits of an index into table_by_block().
        by_block,
        /// A rule table, which `judge` evaluates. There is no diagram.
        tree,
    };

    // The rule is a binary decision diagram over numbered values: false, true, the inputs, and one for each choice.
    static constexpr int first_input = 2;
    static constexpr int first_choice = first_input + 9;
    /// No reduced diagram of nine inputs has more than 1 + 2 + ... + 64 + 12 + 2 choices.
    static constexpr int max_values = first_choice + 141;

    struct Choice {
        std::uint8_t condition;
        std::uint8_t if_set;
        std::uint8_t if_clear;
        bool operator==(const Choice&) const = default;
    };

    Kind kind;
    int states;
    StateCode code;
    int planes;
    std::vector<Choice> choices;
    /// The value that says whether a cell is born or survives.
    std::uint8_t answer = 0;
    std::optional<cpu::TreeJudge> judge;
};

/// Four leaves in reading order make a square of 32x32 cells. This gives its middle, from 0 to 8 generations later.
void step_leaves(const LeafRule& rule, const std::array<const LeafPlane*, 4>& leaves, int generations,
                 LeafBuffer& middle);

} // namespace chromalife::hashlife
