#pragma once

#include "core/base/geometry.hpp"

#include <compare>
#include <cstdint>
#include <numeric>
#include <vector>

/// Taking a pattern on the plane apart into objects: docs/internals/census.md.
namespace chromalife::objects {

struct Cell {
    Index y;
    Index x;
    std::uint8_t state = 1;

    [[nodiscard]] Point place() const { return {x, y}; }
    auto operator<=>(const Cell&) const = default;
};

/// Those that are not dead, in reading order.
using Cells = std::vector<Cell>;

struct CellsHash {
    [[nodiscard]] std::size_t operator()(const Cells& cells) const;
};

[[nodiscard]] Box bounds_of(const Cells& cells);
[[nodiscard]] Cells shifted(Cells cells, Point by);
/// A cell that is in both stands twice, so that an overlap equals no real pattern.
[[nodiscard]] Cells merged(const Cells& a, const Cells& b);
[[nodiscard]] Cells without(const Cells& all, const Cells& some);
[[nodiscard]] bool includes(const Cells& all, const Cells& some, Point their_shift = {});
/// Whether `other` is `one`, moved.
[[nodiscard]] bool have_one_shape(const Cells& one, const Cells& other);
/// Whether two cells, one of each, are at most `distance` apart along both axes.
[[nodiscard]] bool come_within(Index distance, const Cells& a, const Cells& b, Point shift_of_b);

/// Union-find, with path halving. The least member stands for its set.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    [[nodiscard]] std::size_t find(std::size_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }
    /// False if they were in one set already.
    bool join(std::size_t a, std::size_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

private:
    std::vector<std::size_t> parents_;
};

/// The sets of cells that are linked by steps of at most `distance`, in the order of their first cells.
[[nodiscard]] std::vector<Cells> clusters(const Cells& cells, Index distance);

} // namespace chromalife::objects
