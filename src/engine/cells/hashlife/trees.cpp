#include "engine/cells/hashlife/trees.hpp"

#include <string_view>

namespace chromalife::hashlife {
namespace {

/// A CellTree's leaves are the quarters of ours.
constexpr int small_side = leaf_side / 2;
static_assert(CellTree::leaf_level + 1 == leaf_level);

/// `quarters` are numbers of the tree's squares.
Id leaf_from(NodeStore& store, const CellTree& tree, const Parts& quarters) {
    LeafBuffer buffer{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (quarters[quarter] == 0) {
            continue;
        }
        const std::span states(tree.leaves[tree.squares[quarters[quarter]].parts[0]]);
        for (int y = 0; y < small_side; ++y) {
            set_states(std::span(buffer).first(store.rule().planes), store.rule().code, quarter % 2 * small_side,
                       quarter / 2 * small_side + y, states.subspan(y * small_side, small_side));
        }
    }
    return store.leaf_of(buffer);
}

class TreeWriter {
public:
    explicit TreeWriter(const NodeStore& store) : store_(store) {}

    CellTree write(Root root) && {
        number_of(root.id, root.level);
        return std::move(tree_);
    }

private:
    struct StatesHash {
        std::size_t operator()(const CellTree::Leaf& states) const {
            return std::hash<std::string_view>()({reinterpret_cast<const char*>(states.data()), states.size()});
        }
    };

    std::uint32_t number_of(Id id, int level) {
        if (id == empty) {
            return 0;
        }
        std::uint32_t& number = numbers_[id];
        if (number == 0) {
            Parts parts{};
            for (int quarter = 0; quarter < 4; ++quarter) {
                parts[quarter] = level == leaf_level ? number_of_quarter(store_.leaf(id), quarter)
                                                     : number_of(store_.node(id).parts[quarter], level - 1);
            }
            number = add({level, parts});
        }
        return number;
    }

    std::uint32_t number_of_quarter(Leaf leaf, int quarter) {
        CellTree::Leaf states{};
        const LeafPlane cells = occupied(leaf);
        const int left = quarter % 2 * small_side;
        const int top = quarter / 2 * small_side;
        for (int y = 0; y < small_side; ++y) {
            for (std::uint32_t row = cells.row(top + y) >> left & 0xff; row != 0; row &= row - 1) {
                const int x = std::countr_zero(row);
                states[y * small_side + x] = state_at(leaf, store_.rule().code, left + x, top + y);
            }
        }
        if (states == CellTree::Leaf{}) {
            return 0;
        }
        std::uint32_t& number = small_numbers_[states];
        if (number == 0) {
            number = add({CellTree::leaf_level, {static_cast<std::uint32_t>(tree_.leaves.size())}});
            tree_.leaves.push_back(states);
        }
        return number;
    }

    std::uint32_t add(const CellTree::Square& square) {
        tree_.squares.push_back(square);
        return static_cast<std::uint32_t>(tree_.squares.size() - 1);
    }

    const NodeStore& store_;
    CellTree tree_;
    std::unordered_map<Id, std::uint32_t> numbers_;
    std::unordered_map<CellTree::Leaf, std::uint32_t, StatesHash> small_numbers_;
};

} // namespace

Root root_of(NodeStore& store, const CellTree& tree) {
    if (tree.empty()) {
        return {};
    }
    const CellTree::Square& top = tree.squares.back();
    if (top.level == leaf_level) {
        Parts leaves{};
        for (int quarter = 0; quarter < 4; ++quarter) {
            Parts parts{};
            parts[3 - quarter] = top.parts[quarter];
            leaves[quarter] = leaf_from(store, tree, parts);
        }
        return {store.join(leaves)};
    }
    std::vector<Id> ids(tree.squares.size(), empty);
    for (std::size_t number = 1; number < ids.size(); ++number) {
        const auto& [level, parts] = tree.squares[number];
        if (level == leaf_level) {
            ids[number] = leaf_from(store, tree, parts);
        } else if (level > leaf_level) {
            ids[number] = store.join({ids[parts[0]], ids[parts[1]], ids[parts[2]], ids[parts[3]]});
        }
    }
    return tightened(store, {ids.back(), top.level});
}

CellTree tree_of(const NodeStore& store, Root root) {
    return TreeWriter(store).write(root);
}

} // namespace chromalife::hashlife
