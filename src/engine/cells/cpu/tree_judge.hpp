#pragma once

#include "engine/cells/cpu/layout.hpp"
#include "engine/cells/packed/tree_circuit.hpp"

namespace chromalife::cpu {

/// One bit of each of 1,024 cells, wherever they lie.
struct alignas(64) Slice {
    std::array<Word, 2 * vector_words> words;
};

/// Finds the next states of a slice of cells under a rule tree: by its circuit if it has one, and else cell by cell.
struct TreeJudge {
    static constexpr int max_planes = 9;
    /// Numbered as in TreeCircuit.
    using Values = std::array<Slice, TreeCircuit::first_choice(max_planes) + TreeCircuit::max_choices>;
    using Planes = std::array<Slice, max_planes>;

    explicit TreeJudge(const Rule& rule);

    /// `values` holds the inputs. A cell that is not `wanted` may be given its present state.
    void judge(Values& values, const Slice& wanted, Planes& next) const;

    std::shared_ptr<const RuleTree> tree;
    int planes;
    std::optional<TreeCircuit> circuit;
};

} // namespace chromalife::cpu
