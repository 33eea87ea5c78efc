#pragma once

#include "core/world/world.hpp"

#include <vector>

namespace chromalife {

/// A small bounded world made of some columns and rows of a flat one: those of a box, and of a *halo* of the cells
/// around it, wherever the topology says that those lie. It can run by itself. What was cut away spoils a radius of the
/// halo in each generation, so the box stays true for as long as the halo lasts.
///
/// Where the halo crosses a twisted edge, the excerpt takes both sides of it and is twisted in the same way. Copying
/// the halo into place would not do, since it would then run mirrored, and not every rule is symmetric.
class Excerpt {
public:
    /// The box starts on a group of cells.
    Excerpt(const World& world, const Box& box, Index halo);

    [[nodiscard]] Size size() const { return {columns_.length, rows_.length}; }
    /// It has the world's rules and rates, and no soup, rain, mask or emitter, which depend on where a cell is.
    [[nodiscard]] World of(World world) const;

    /// Where a cell of the world lies in it, if it does. The box lies in it in one piece.
    [[nodiscard]] std::optional<Point> place_of(Point cell) const;
    /// False if it has no cell of a box, which may run over the end of the world as a drop of rain does.
    [[nodiscard]] bool may_have(const Box& box) const;
    /// Calls `visit(piece, place)` for each piece of a box of the world that it has, with where that starts in it.
    template <typename Visit>
    void for_each_piece(const Box& box, Visit visit) const {
        for (const Run& rows : rows_.runs) {
            for (const Run& columns : columns_.runs) {
                const Box piece = intersection(box, {{columns.first, rows.first}, {columns.count, rows.count}});
                if (!piece.empty()) {
                    visit(piece, Point{columns.place + piece.origin.x - columns.first,
                                       rows.place + piece.origin.y - rows.first});
                }
            }
        }
    }
    /// The same for all that it has.
    template <typename Visit>
    void for_each_piece(Visit visit) const {
        for_each_piece(extent_, visit);
    }

private:
    /// Columns or rows that follow one another in the world.
    struct Run {
        Index first;
        Index count;
        Index place = 0;
    };
    struct Lines {
        Lines() = default;
        /// They follow one another in this order.
        explicit Lines(std::vector<Run> some);
        [[nodiscard]] std::optional<Index> place_of(Index line) const;

        std::vector<Run> runs;
        Index length = 0;
    };

    [[nodiscard]] static std::vector<Run> runs_along(Axis axis, Index first, Index end);
    [[nodiscard]] static std::vector<Run> merged(std::vector<Run> runs);
    void take_both_sides(const World& world, const Box& reached);

    Box extent_;
    Edges edges_;
    Lines columns_;
    Lines rows_;
};

} // namespace chromalife
