#include "core/world/cell_tree.hpp"

namespace chromalife {
namespace {

constexpr Index leaf_side = Index{1} << CellTree::leaf_level;

Point leaf_of(Point cell) {
    return {cell.x >> CellTree::leaf_level, (cell.y - 1) >> CellTree::leaf_level};
}

std::size_t offset_in_leaf(Point cell) {
    return ((cell.y - 1) & (leaf_side - 1)) * leaf_side + (cell.x & (leaf_side - 1));
}

struct BytesHash {
    template <typename Array>
    std::size_t operator()(const Array& values) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(values.data()), sizeof(values)});
    }
};

void visit_leaves(const CellTree& tree, std::uint32_t number, Point corner,
                  const std::function<void(Point, const CellTree::Leaf&)>& visit) {
    const CellTree::Square& square = tree.squares[number];
    if (square.level == CellTree::leaf_level) {
        visit(corner, tree.leaves[square.parts[0]]);
    } else if (number != 0) {
        const Index half = Index{1} << (square.level - 1);
        for (int quarter = 0; quarter < 4; ++quarter) {
            visit_leaves(tree, square.parts[quarter], {corner.x + quarter % 2 * half, corner.y + quarter / 2 * half},
                         visit);
        }
    }
}

} // namespace

int CellTree::highest_state() const {
    int highest = 0;
    for (const Leaf& leaf : leaves) {
        highest = std::max<int>(highest, std::ranges::max(leaf));
    }
    return highest;
}

double CellTree::placed_leaves() const {
    std::vector<double> counts(squares.size());
    for (std::size_t number = 1; number < squares.size(); ++number) {
        const auto& [level, parts] = squares[number];
        counts[number] =
            level == leaf_level ? 1 : counts[parts[0]] + counts[parts[1]] + counts[parts[2]] + counts[parts[3]];
    }
    return counts.back();
}

CellTree with_states(const CellTree& tree, std::span<const std::uint8_t> states) {
    CellTree changed;
    std::vector<std::uint32_t> numbers(tree.squares.size());
    for (std::size_t number = 1; number < tree.squares.size(); ++number) {
        CellTree::Square square = tree.squares[number];
        if (square.level == CellTree::leaf_level) {
            CellTree::Leaf leaf = tree.leaves[square.parts[0]];
            std::ranges::transform(leaf, leaf.begin(), [&](std::uint8_t state) { return states[state]; });
            if (leaf == CellTree::Leaf{}) {
                continue;
            }
            square.parts[0] = static_cast<std::uint32_t>(changed.leaves.size());
            changed.leaves.push_back(leaf);
        } else {
            std::ranges::transform(square.parts, square.parts.begin(),
                                   [&](std::uint32_t part) { return numbers[part]; });
            if (std::ranges::max(square.parts) == 0) {
                continue;
            }
        }
        numbers[number] = static_cast<std::uint32_t>(changed.squares.size());
        changed.squares.push_back(square);
    }
    return changed;
}

void for_each_leaf(const CellTree& tree, const std::function<void(Point, const CellTree::Leaf&)>& visit) {
    visit_leaves(tree, static_cast<std::uint32_t>(tree.squares.size() - 1), tree.corner(), visit);
}

void CellTreeBuilder::add(Point first, Index length, int state) {
    while (length > 0) {
        const Index count = std::min(length, leaf_side - (first.x & (leaf_side - 1)));
        std::fill_n(&leaves_[leaf_of(first)][offset_in_leaf(first)], count, static_cast<std::uint8_t>(state));
        first.x += count;
        length -= count;
    }
}

void CellTreeBuilder::add(const Box& box, std::span<const std::uint8_t> states) {
    for_each_row(box, [&](Point cell) {
        while (cell.x < box.end().x) {
            const auto some = states.subspan(box.offset_of(cell),
                                             std::min(box.end().x - cell.x, leaf_side - (cell.x & (leaf_side - 1))));
            if (std::ranges::max(some) != 0) {
                std::uint8_t* const stored = &leaves_[leaf_of(cell)][offset_in_leaf(cell)];
                std::transform(some.begin(), some.end(), stored, stored,
                               [](std::uint8_t state, std::uint8_t old) { return state != 0 ? state : old; });
            }
            cell.x += std::ssize(some);
        }
    });
}

CellTree CellTreeBuilder::finish() const {
    using Parts = std::array<std::uint32_t, 4>;
    CellTree tree;
    const auto add_square = [&](int level, const Parts& parts) {
        tree.squares.push_back({level, parts});
        return static_cast<std::uint32_t>(tree.squares.size() - 1);
    };
    // In order, so that the same cells give the same tree.
    const auto sorted = [](const auto& by_place) {
        std::vector<const typename std::remove_cvref_t<decltype(by_place)>::value_type*> all;
        all.reserve(by_place.size());
        std::ranges::transform(by_place, std::back_inserter(all), [](const auto& one) { return &one; });
        std::ranges::sort(all, {}, [](const auto* one) { return std::pair(one->first.y, one->first.x); });
        return all;
    };

    std::vector<std::pair<Point, std::uint32_t>> placed;
    std::unordered_map<CellTree::Leaf, std::uint32_t, BytesHash> leaf_numbers;
    for (const auto* const one : sorted(leaves_)) {
        std::uint32_t& number = leaf_numbers[one->second];
        if (number == 0) {
            number = add_square(CellTree::leaf_level, {static_cast<std::uint32_t>(tree.leaves.size())});
            tree.leaves.push_back(one->second);
        }
        placed.emplace_back(one->first, number);
    }
    const auto touches_middle = [](const auto& one) {
        return (one.first.x == -1 || one.first.x == 0) && (one.first.y == -1 || one.first.y == 0);
    };
    int level = CellTree::leaf_level + 1;
    for (; !std::ranges::all_of(placed, touches_middle); ++level) {
        std::unordered_map<Point, Parts, PointHash> parents;
        for (const auto& [place, number] : placed) {
            parents[{place.x >> 1, place.y >> 1}][2 * (place.y & 1) + (place.x & 1)] = number;
        }
        placed.clear();
        std::unordered_map<Parts, std::uint32_t, BytesHash> numbers;
        for (const auto* const one : sorted(parents)) {
            std::uint32_t& number = numbers[one->second];
            number = number != 0 ? number : add_square(level, one->second);
            placed.emplace_back(one->first, number);
        }
    }
    Parts root{};
    for (const auto& [place, number] : placed) {
        root[2 * (place.y + 1) + place.x + 1] = number;
    }
    if (!placed.empty()) {
        add_square(level, root);
    }
    return tree;
}

} // namespace chromalife
