#pragma once

#include "core/base/geometry.hpp"

#include <functional>
#include <span>
#include <unordered_map>

namespace chromalife {

/// One channel's cells as a quadtree in which a square may be a part of many others, as in a macrocell file. It is how
/// the cells of an unbounded world travel between engines and files, however many they are.
///
/// A square of level L has 2^L cells a side. As in Golly, the root's first cell is at (-h, 1 - h), with h half its
/// side.
struct CellTree {
    static constexpr int leaf_level = 3;
    /// The states of 8x8 cells, row by row.
    using Leaf = std::array<std::uint8_t, 64>;

    struct Square {
        int level = 0;
        /// The numbers of its quarters, in reading order. At the leaves' level the first is its place in `leaves`.
        std::array<std::uint32_t, 4> parts{};
        bool operator==(const Square&) const = default;
    };

    /// Number 0 stands for any empty square, and no other is empty. A square comes after its parts, and the last is the
    /// root, which is above the leaves' level.
    std::vector<Square> squares{1};
    std::vector<Leaf> leaves;

    [[nodiscard]] bool empty() const { return squares.size() == 1; }
    [[nodiscard]] Point corner() const {
        const Index half = (Index{1} << squares.back().level) / 2;
        return {-half, 1 - half};
    }
    [[nodiscard]] int highest_state() const;
    /// The places where a leaf lies, of which there may be more than an integer can count.
    [[nodiscard]] double placed_leaves() const;
    bool operator==(const CellTree&) const = default;
};

/// Calls `visit(corner, leaf)` for each place where a leaf lies, which may be far more often than there are leaves.
void for_each_leaf(const CellTree& tree, const std::function<void(Point, const CellTree::Leaf&)>& visit);

/// The same cells with each state replaced by its entry in `states`, which leaves 0 as it is.
[[nodiscard]] CellTree with_states(const CellTree& tree, std::span<const std::uint8_t> states);

/// Makes a tree of cells that come in any order. Equal squares are stored once.
class CellTreeBuilder {
public:
    /// Cells in a row from `first` on, whose state is not 0.
    void add(Point first, Index length, int state);
    /// Its dead cells are passed over.
    void add(const Box& box, std::span<const std::uint8_t> states);
    [[nodiscard]] CellTree finish() const;

private:
    /// By their column and row.
    std::unordered_map<Point, CellTree::Leaf, PointHash> leaves_;
};

} // namespace chromalife
