#pragma once

#include "core/programs/interval.hpp"

#include <span>

namespace chromalife::program {

/// A program without variables or branches, in static single assignment form. What is constant has been worked out,
/// what repeats stands once, and what `next` does not need is gone.
struct Circuit {
    struct Node {
        /// Never Op::variable.
        Op op = Op::constant;
        /// Earlier nodes, or -1.
        std::array<int, 3> operands{-1, -1, -1};
        /// As in Expression, but that of a sum or a count is the number of its Tally.
        Value value = 0;
        Layer layer = Layer::own;
        Point offset{};
        Interval interval{};
        /// Whether all cells of a channel have the same in a generation.
        bool is_uniform = false;
    };

    /// How a sum or a count is made.
    struct Tally {
        /// Whether it makes the same of a cell's state for every cell that has that one as a neighbor.
        bool is_shared;
        /// If so, the terms are what it gains over that of the cell above, which are only those along its outline.
        bool is_running;
        Terms terms;
        /// Of the neighborhood itself.
        Value total_weight;
        /// The most that it makes of one cell, before that is weighed.
        Value highest;
    };

    /// The last is the next state.
    std::vector<Node> nodes;
    std::vector<Tally> tallies;
    /// How far it reads.
    Index radius = 0;

    [[nodiscard]] bool has(Op op) const;
    /// Whether it reads the cells of `source` when it runs in `channel`.
    [[nodiscard]] bool reads(int source, int channel) const;
    /// Whether it needs to know where in the whole world a cell is.
    [[nodiscard]] bool reads_place() const { return has(Op::x) || has(Op::y) || has(Op::map) || has(Op::noise); }
    /// The operations for a cell, with one for each term of a tally.
    [[nodiscard]] Index cost() const;
};

/// `parameters` are the values that each may have.
[[nodiscard]] Circuit circuit_of(const Tree& tree, int states, std::span<const Interval> parameters);
/// Whether it can be proved that a cell with only state 0 around it, in every layer, stays in state 0.
[[nodiscard]] bool keeps_empty_space(const Tree& tree, int states, std::span<const Interval> parameters);

} // namespace chromalife::program
