#include "simulation/objects/cells.hpp"

#include <algorithm>
#include <iterator>

namespace chromalife::objects {

std::size_t CellsHash::operator()(const Cells& cells) const {
    std::size_t hash = 0;
    for (const Cell& cell : cells) {
        hash = hash * 1'000'003 + PointHash()({cell.x, cell.y, cell.state});
    }
    return hash;
}

Box bounds_of(const Cells& cells) {
    if (cells.empty()) {
        return {};
    }
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
    return {{left.x, cells.front().y}, {right.x - left.x + 1, cells.back().y - cells.front().y + 1}};
}

Cells shifted(Cells cells, Point by) {
    for (Cell& cell : cells) {
        cell.x += by.x;
        cell.y += by.y;
    }
    return cells;
}

Cells merged(const Cells& a, const Cells& b) {
    Cells both(a.size() + b.size());
    std::ranges::merge(a, b, both.begin());
    return both;
}

Cells without(const Cells& all, const Cells& some) {
    Cells rest;
    std::ranges::set_difference(all, some, std::back_inserter(rest));
    return rest;
}

bool includes(const Cells& all, const Cells& some, Point their_shift) {
    return std::ranges::all_of(some, [&](const Cell& cell) {
        return std::ranges::binary_search(all, Cell{cell.y + their_shift.y, cell.x + their_shift.x, cell.state});
    });
}

bool have_one_shape(const Cells& one, const Cells& other) {
    return std::ranges::equal(one, other, [&](const Cell& a, const Cell& b) {
        return a.x - one[0].x == b.x - other[0].x && a.y - one[0].y == b.y - other[0].y && a.state == b.state;
    });
}

bool come_within(Index distance, const Cells& a, const Cells& b, Point shift_of_b) {
    if (b.size() > a.size()) {
        return come_within(distance, b, a, {-shift_of_b.x, -shift_of_b.y});
    }
    return std::ranges::any_of(b, [&](const Cell& cell) {
        const Index x = cell.x + shift_of_b.x;
        const Index y = cell.y + shift_of_b.y;
        auto near = a.begin();
        for (Index row = y - distance; row <= y + distance; ++row) {
            near = std::lower_bound(near, a.end(), Cell{row, x - distance, 0});
            if (near != a.end() && near->y == row && near->x <= x + distance) {
                return true;
            }
        }
        return false;
    });
}

std::vector<Cells> clusters(const Cells& cells, Index distance) {
    DisjointSets sets(cells.size());
    // For each of the rows above a cell and its own, the first cell that is not too far to the left.
    std::vector<std::size_t> firsts(distance + 1);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Cell& cell = cells[index];
        for (Index up = 0; up <= distance; ++up) {
            std::size_t& first = firsts[up];
            while (cells[first] < Cell{cell.y - up, cell.x - distance, 0}) {
                ++first;
            }
            for (std::size_t near = first;
                 near < index && cells[near].y == cell.y - up && cells[near].x <= cell.x + distance; ++near) {
                sets.join(near, index);
            }
        }
    }

    std::vector<Cells> all;
    std::vector<std::size_t> numbers(cells.size());
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::size_t first = sets.find(index);
        if (first == index) {
            numbers[index] = all.size();
            all.emplace_back().reserve(8);
        }
        all[numbers[first]].push_back(cells[index]);
    }
    return all;
}

} // namespace chromalife::objects
