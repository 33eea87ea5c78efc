#pragma once

#include "core/world/cell_tree.hpp"
#include "support/random_rules.hpp"

#include <map>

namespace chromalife::test {

/// The states that are not 0, by row and then column.
using CellMap = std::map<std::pair<Index, Index>, int>;

[[nodiscard]] inline CellMap map_of(const CellTree& tree) {
    CellMap cells;
    for_each_leaf(tree, [&](Point corner, const CellTree::Leaf& leaf) {
        for (int i = 0; i < std::ssize(leaf); ++i) {
            if (leaf[i] != 0) {
                cells[{corner.y + i / 8, corner.x + i % 8}] = leaf[i];
            }
        }
    });
    return cells;
}

[[nodiscard]] inline CellTree tree_of(const CellMap& cells) {
    CellTreeBuilder builder;
    for (const auto& [place, state] : cells) {
        builder.add({place.second, place.first}, 1, state);
    }
    return builder.finish();
}

/// A few patches of cells, within about `reach` of the origin.
[[nodiscard]] inline CellMap scattered_cells(Dice& dice, int states, Index reach) {
    CellMap cells;
    for (int patches = dice.between(1, 5); patches > 0; --patches) {
        const auto place = [&] { return reach / 16 * dice.between(-16, 16) + dice.between(-20, 0); };
        const Box patch{{place(), place()}, {dice.between(1, 40), dice.between(1, 40)}};
        const int rarity = dice.between(1, 12);
        for_each_cell(patch, [&](Point cell) {
            if (cell == patch.origin || dice.one_in(rarity)) {
                cells[{cell.y, cell.x}] = dice.one_in(2) ? 1 : dice.between(1, states - 1);
            }
        });
    }
    return cells;
}

/// A square of 2^level cells a side, tiled with one leaf.
[[nodiscard]] inline CellTree tiled(const CellTree::Leaf& leaf, int level) {
    CellTree tree{.leaves = {leaf}};
    tree.squares.push_back({CellTree::leaf_level});
    for (std::uint32_t part = 1; tree.squares.back().level < level; ++part) {
        tree.squares.push_back({tree.squares.back().level + 1, {part, part, part, part}});
    }
    return tree;
}

} // namespace chromalife::test
