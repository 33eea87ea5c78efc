#pragma once

#include "core/base/geometry.hpp"

#include <cstdint>
#include <vector>

namespace chromalife {

/// Where the cells of a world that has been put together from pieces lie in the whole one, for the rule programs that
/// ask. The coordinates are modulo 2^32, as theirs are.
class Whereabouts {
public:
    using Pair = std::array<std::int32_t, 2>;

    /// Until a piece says otherwise, every row is row 0 of the whole.
    Whereabouts(Size own, Size the_whole) : whole(the_whole), rows(own.height), columns(own.width), width_(own.width) {}

    /// Says that a box holds the cells from `first` on. Pieces that share any rows share all, and are told in a run.
    void add(const Box& box, Point first) {
        if (box.origin.y != last_row_) {
            last_row_ = box.origin.y;
            for (Index y = 0; y < box.size.height; ++y) {
                rows[last_row_ + y] = narrowed(std::ssize(columns), y);
            }
            columns.resize(columns.size() + width_);
        }
        for (Index x = 0; x < box.size.width; ++x) {
            columns[rows[last_row_][0] + box.origin.x + x] = narrowed(first.x + x, first.y);
        }
    }

    /// The x and y of a cell.
    [[nodiscard]] Pair of(Point cell) const {
        const auto [first_column, down] = rows[cell.y];
        const auto [x, y] = columns[first_column + cell.x];
        return narrowed(x, Index{y} + down);
    }

    [[nodiscard]] static Pair narrowed(Index x, Index y) {
        return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
    }

    Size whole;
    /// For each row: where its entries start in `columns`, and how far below the top of its pieces it is.
    std::vector<Pair> rows;
    /// An x, and the y of its piece's top.
    std::vector<Pair> columns;

private:
    Index width_;
    Index last_row_ = -1;
};

} // namespace chromalife
