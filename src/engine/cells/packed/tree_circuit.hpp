#pragma once

#include "core/rules/rule_tree.hpp"

#include <bit>

namespace chromalife {

/// A rule tree as a decision diagram over bit planes, which judges a cell for each bit of a word at once.
/// Its values are numbered: false, true, the inputs, and then one for each choice.
struct TreeCircuit {
    static constexpr int first_input = 2;
    static constexpr int inputs_of_plane = 9;
    /// With more, walking the tree for each cell that is near another costs less.
    static constexpr std::size_t max_choices = 512;

    struct Choice {
        std::uint16_t condition;
        std::uint16_t if_set;
        std::uint16_t if_clear;
        auto operator<=>(const Choice&) const = default;
    };

    /// The value that is one plane's bit of the cell at an offset. Planes are numbered as in StateCode.
    [[nodiscard]] static constexpr int input(int plane, Point offset) {
        return first_input + inputs_of_plane * plane + std::countr_zero(block_bit(offset));
    }
    [[nodiscard]] static constexpr int first_choice(int planes) { return first_input + inputs_of_plane * planes; }

    std::vector<Choice> choices;
    /// For each plane, the value that is its next bit.
    std::vector<std::uint16_t> answers;
};

/// Nothing for a rule whose tree needs too many choices.
[[nodiscard]] std::optional<TreeCircuit> circuit_of(const Rule& rule);

} // namespace chromalife
