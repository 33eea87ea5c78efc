#include "engine/cells/hashlife/queries.hpp"

#include "engine/engine.hpp"

#include <limits>
#include <unordered_set>

namespace chromalife::hashlife {
namespace {

/// Most nodes remember their count. Those with too many cells for that are few, and are remembered here.
class Counter {
public:
    explicit Counter(NodeStore& store) : store_(store) {}

    std::int64_t count(Id id, int level) {
        if (id == empty) {
            return 0;
        }
        std::int64_t total = 0;
        if (level == leaf_level) {
            for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(occupied(store_.leaf(id)))) {
                total += std::popcount(word);
            }
            return total;
        }
        if (const std::uint32_t known = store_.notes(id).population; known != 0) {
            return known;
        }
        if (const auto found = large_.find(id); found != large_.end()) {
            return found->second;
        }
        for (const Id part : store_.node(id).parts) {
            const std::int64_t more = count(part, level - 1);
            if (more > std::numeric_limits<std::int64_t>::max() - total) {
                throw Outgrown("the pattern has outgrown the count of its cells, which ends at 2^63 - 1");
            }
            total += more;
        }
        if (total <= std::numeric_limits<std::uint32_t>::max()) {
            store_.edit_notes(id).population = static_cast<std::uint32_t>(total);
        } else {
            large_[id] = total;
        }
        return total;
    }

private:
    NodeStore& store_;
    std::unordered_map<Id, std::int64_t> large_;
};

enum class Side { left, top, right, bottom };

int gap_in_leaf(const LeafPlane& cells, Side side) {
    std::uint16_t lines = 0;
    for (int y = 0; y < leaf_side; ++y) {
        const std::uint32_t row = cells.row(y);
        lines |= static_cast<std::uint16_t>(side == Side::left || side == Side::right ? row : (row != 0 ? 1U << y : 0));
    }
    return side == Side::left || side == Side::top ? std::countr_zero(lines) : std::countl_zero(lines);
}

/// How many columns or rows are empty at one side of a root that has cells. It follows the strip of squares nearest to
/// that side down the levels, with each distinct square once.
Index gap_at(const NodeStore& store, Root root, Side side) {
    // For each side, the two quarters that touch it.
    constexpr std::array<std::array<int, 2>, 4> quarters_at{{{0, 2}, {0, 1}, {1, 3}, {2, 3}}};
    const auto parts_at = [&](const std::vector<Id>& squares, int wanted) {
        std::vector<Id> parts;
        for (const Id id : squares) {
            for (const int quarter : quarters_at[wanted % 4]) {
                if (const Id part = store.node(id).parts[quarter]; part != empty) {
                    parts.push_back(part);
                }
            }
        }
        std::ranges::sort(parts);
        parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
        return parts;
    };
    Index gap = 0;
    std::vector<Id> strip{root.id};
    for (int level = root.level; level > leaf_level; --level) {
        std::vector<Id> parts = parts_at(strip, static_cast<int>(side));
        if (parts.empty()) {
            gap += Index{1} << (level - 1);
            parts = parts_at(strip, static_cast<int>(side) + 2);
        }
        strip = std::move(parts);
    }
    int least = leaf_side;
    for (const Id id : strip) {
        least = std::min(least, gap_in_leaf(occupied(store.leaf(id)), side));
    }
    return gap + least;
}

class BoxSearch {
public:
    BoxSearch(const NodeStore& store, const Box& box) : store_(store), box_(box) {}

    bool finds_cell_in(const Placed& square) {
        if (square.id == empty) {
            return false;
        }
        const Box all = square.box();
        const Box shared = intersection(all, box_);
        if (shared.empty() || shared == all) {
            return shared == all;
        }
        if (square.level == leaf_level) {
            const LeafPlane cells = occupied(store_.leaf(square.id));
            const std::uint32_t columns = ((1U << shared.size.width) - 1) << (shared.origin.x - all.origin.x);
            std::uint32_t found = 0;
            for (Index y = shared.origin.y; y < shared.end().y; ++y) {
                found |= cells.row(static_cast<int>(y - all.origin.y)) & columns;
            }
            return found != 0;
        }
        // An edge of the box cuts all squares of a level alike, so one that comes again along it has no cell inside.
        std::uint64_t key = square.id;
        for (const bool is_cut : {shared.origin.x != all.origin.x, shared.origin.y != all.origin.y,
                                  shared.end().x != all.end().x, shared.end().y != all.end().y}) {
            key = 2 * key + (is_cut ? 1 : 0);
        }
        return searched_.insert(key).second && std::ranges::any_of(std::array{0, 1, 2, 3}, [&](int quarter) {
                   return finds_cell_in(square.quarter(store_, quarter));
               });
    }

private:
    const NodeStore& store_;
    Box box_;
    std::unordered_set<std::uint64_t> searched_;
};

/// Calls `visit(Placed)` with the squares of `level` that have cells and that `is_wanted(Placed)` all the way down.
template <typename IsWanted, typename Visit>
void for_each_square(const NodeStore& store, const Placed& square, int level, IsWanted& is_wanted, Visit& visit) {
    for (int which = 0; which < 4; ++which) {
        const Placed quarter = square.quarter(store, which);
        if (quarter.id == empty || !is_wanted(quarter)) {
            continue;
        }
        if (quarter.level <= level) {
            visit(quarter);
        } else {
            for_each_square(store, quarter, level, is_wanted, visit);
        }
    }
}

/// Whether the span from `first` to `last` meets the one of `length` from `origin`.
bool meets(Index first, Index last, Index origin, Index length) {
    return last >= origin && first < origin + length;
}

} // namespace

std::int64_t population_of(NodeStore& store, Root root) {
    return Counter(store).count(root.id, root.level);
}

Box bounds_of(const NodeStore& store, Root root) {
    if (root.id == empty) {
        return {{}, {0, 0}};
    }
    const auto [corner, size] = root.placed().box();
    const Index left = gap_at(store, root, Side::left);
    const Index top = gap_at(store, root, Side::top);
    return {
        {corner.x + left, corner.y + top},
        {size.width - left - gap_at(store, root, Side::right), size.height - top - gap_at(store, root, Side::bottom)}};
}

bool any_cell_in(const NodeStore& store, Root root, const Box& box) {
    return BoxSearch(store, box).finds_cell_in(root.placed());
}

void mark_occupied_blocks(const NodeStore& store, Root root, int level, const Box& blocks,
                          std::span<std::uint8_t> marks) {
    level = std::min(level, highest_root_level);
    const auto block_of = [&](Index x, Index y) { return Point{x >> level, (y - 1) >> level}; };
    const auto is_wanted = [&](const Placed& square) {
        const Index reach = (Index{1} << square.level) - 1;
        const Point first = block_of(square.corner.x, square.corner.y);
        const Point last = block_of(square.corner.x + reach, square.corner.y + reach);
        return meets(first.x, last.x, blocks.origin.x, blocks.size.width) &&
               meets(first.y, last.y, blocks.origin.y, blocks.size.height);
    };
    const auto mark = [&](Index x, Index y) {
        if (const Point block = block_of(x, y); blocks.contains(block)) {
            marks[blocks.offset_of(block)] = 1;
        }
    };
    const auto visit = [&](const Placed& square) {
        if (level >= leaf_level) {
            mark(square.corner.x, square.corner.y);
            return;
        }
        const LeafPlane cells = occupied(store.leaf(square.id));
        const int side = 1 << level;
        for (int top = 0; top < leaf_side; top += side) {
            std::uint32_t columns = 0;
            for (int y = top; y < top + side; ++y) {
                columns |= cells.row(y);
            }
            while (columns != 0) {
                const int left = std::countr_zero(columns) & -side;
                mark(square.corner.x + left, square.corner.y + top);
                columns &= ~0U << (left + side);
            }
        }
    };
    for_each_square(store, root.placed(), std::max(level, leaf_level), is_wanted, visit);
}

void copy_plane(const NodeStore& store, Root root, int plane, const Box& area, std::span<CellGroup> groups) {
    if (area.empty()) {
        return;
    }
    std::ranges::fill(groups.first(area.size.cells()), CellGroup{});
    if (plane >= store.rule().planes) {
        return;
    }
    const auto is_wanted = [&](const Placed& square) {
        const Index reach = (Index{1} << square.level) - 1;
        return meets(floor_div(square.corner.x, group_cells), floor_div(square.corner.x + reach, group_cells),
                     area.origin.x, area.size.width) &&
               meets(square.corner.y, square.corner.y + reach, area.origin.y, area.size.height);
    };
    const auto visit = [&](const Placed& square) {
        const LeafPlane& bits = store.leaf(square.id)[plane];
        const Index group = floor_div(square.corner.x, group_cells);
        const Index x = square.corner.x - group * group_cells;
        const Index end = std::min(square.corner.y + leaf_side, area.end().y);
        for (Index y = std::max(square.corner.y, area.origin.y); y < end; ++y) {
            groups[area.offset_of({group, y})][x / 32] |= bits.row(static_cast<int>(y - square.corner.y)) << x % 32;
        }
    };
    for_each_square(store, root.placed(), leaf_level, is_wanted, visit);
}

} // namespace chromalife::hashlife
