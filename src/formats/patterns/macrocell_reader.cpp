#include "core/base/text.hpp"
#include "core/rules/marks.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <fmt/format.h>

#include <bit>
#include <limits>

namespace chromalife::io {
namespace {

/// Beyond this, coordinates would not fit in 64 bits.
constexpr int max_level = 62;
/// A larger square may still be read, if it is only empty space around one of max_level.
constexpr int max_padded_level = 1 << 16;

/// A square of side 2^level.
struct Node {
    int level = 0;
    int highest_state = 0;
    bool has_walls = false;
    /// The four quarters' node numbers, in reading order. At level 1 they are states instead.
    std::array<std::uint32_t, 4> parts{};
    /// The cells of an 8x8 leaf, row by row.
    std::optional<std::uint64_t> leaf;
    /// Around the cells that are not dead. Meaningless if there are none, and above the max_level.
    Point first{std::numeric_limits<Index>::max(), std::numeric_limits<Index>::max()};
    Point last{-1, -1};
    /// It saturates only in squares far too large to run.
    std::int64_t population = 0;

    void include(Point from, Point to, std::int64_t cells, int state) {
        first = {std::min(first.x, from.x), std::min(first.y, from.y)};
        last = {std::max(last.x, to.x), std::max(last.y, to.y)};
        population = std::min(population + cells, max_coordinate);
        highest_state = std::max(highest_state, state);
    }
};

/// Node 0 is any empty square.
using Tree = std::vector<Node>;

Node read_leaf(const TextFile& file, std::string_view line) {
    Node node{.level = 3, .leaf = 0};
    for (Point at; !line.empty(); line.remove_prefix(1)) {
        if (line[0] == '$') {
            at = {0, at.y + 1};
            continue;
        }
        if (line[0] != '.' && line[0] != '*') {
            file.fail(line, fmt::format("{} is not a cell; expected ., * or $", in_quotes(line.substr(0, 1))));
        }
        if (at.x >= 8 || at.y >= 8) {
            file.fail(line, "a leaf has only 8x8 cells");
        }
        if (line[0] == '*') {
            *node.leaf |= std::uint64_t{1} << (8 * at.y + at.x);
            node.include(at, at, 1, 1);
        }
        ++at.x;
    }
    return node;
}

Node branch_of(int level, const std::array<std::uint32_t, 4>& parts, const Tree& tree) {
    Node node{.level = level, .parts = parts};
    const Index half = level <= max_level ? Index{1} << (level - 1) : 0;
    for (Index i = 0; i < 4; ++i) {
        const Point corner{i % 2 * half, i / 2 * half};
        if (level == 1) {
            node.has_walls = node.has_walls || parts[i] == wall_state;
            if (parts[i] != 0) {
                node.include(corner, corner, 1, static_cast<int>(parts[i]));
            }
        } else if (const Node& part = tree[parts[i]]; part.population > 0) {
            node.has_walls = node.has_walls || part.has_walls;
            node.include({corner.x + part.first.x, corner.y + part.first.y},
                         {corner.x + part.last.x, corner.y + part.last.y}, part.population, part.highest_state);
        }
    }
    return node;
}

Node read_branch(const TextFile& file, std::string_view line, const Tree& tree, bool drops_marks) {
    const auto level = static_cast<int>(take_integer(file, line, "a node's level", 1, max_padded_level));
    std::array<std::uint32_t, 4> parts{};
    for (std::uint32_t& part : parts) {
        const std::string_view place = line;
        if (level == 1) {
            const Index state = take_integer(file, line, "a state", 0, max_states - 1);
            part = static_cast<std::uint32_t>(drops_marks ? state % 2 : state);
            continue;
        }
        part =
            static_cast<std::uint32_t>(take_integer(file, line, "an earlier node's number", 0, std::ssize(tree) - 1));
        if (part != 0 && tree[part].level != level - 1) {
            file.fail(place, fmt::format("this node is of level {}; expected {}", tree[part].level, level - 1));
        }
    }
    if (!line.empty()) {
        file.fail(line, "expected the end of the line after four quarters");
    }
    return branch_of(level, parts, tree);
}

/// Adds the middle of the root as a new one, until that is at the max_level.
void strip_padding(const TextFile& file, Tree& tree) {
    while (tree.back().level > max_level) {
        std::array<std::uint32_t, 4> middle{};
        for (std::size_t quarter = 0; quarter < 4; ++quarter) {
            std::array<std::uint32_t, 4> parts = tree[tree.back().parts[quarter]].parts;
            middle[quarter] = std::exchange(parts[3 - quarter], 0);
            if (std::ranges::any_of(parts, [&](std::uint32_t part) { return tree[part].population > 0; })) {
                throw InputError(
                    fmt::format("{} has cells over 2^{} from 0,0, where the plane ends", file.name(), max_level - 1));
            }
        }
        tree.push_back(branch_of(tree.back().level - 1, middle, tree));
    }
}

/// Passes on row `y` of a node whose left edge is at `at`.
void scan_row(const Tree& tree, const Node& node, Index y, Point at, const RunSink& sink) {
    if (y < node.first.y || y > node.last.y) {
        return;
    }
    if (node.leaf) {
        for (auto cells = static_cast<std::uint8_t>(*node.leaf >> (8 * y)); cells != 0;
             cells &= static_cast<std::uint8_t>(cells - 1)) {
            sink({{at.x + std::countr_zero(cells), at.y}, 1, 1});
        }
        return;
    }
    const Index half = Index{1} << (node.level - 1);
    for (Index side = 0; side < 2; ++side) {
        const std::uint32_t part = node.parts[2 * (y / half) + side];
        if (node.level > 1) {
            scan_row(tree, tree[part], y % half, {at.x + side * half, at.y}, sink);
        } else if (part != 0) {
            sink({{at.x + side, at.y}, 1, static_cast<int>(part)});
        }
    }
}

/// Adds a node of at least the leaves' level after its parts, unless `numbers` has it, and returns its number.
std::uint32_t add_square(const Tree& tree, std::uint32_t index, std::vector<std::uint32_t>& numbers, CellTree& cells) {
    const Node& node = tree[index];
    if (node.population == 0 || numbers[index] != 0) {
        return numbers[index];
    }
    CellTree::Square square{node.level};
    if (node.level == CellTree::leaf_level) {
        square.parts[0] = static_cast<std::uint32_t>(cells.leaves.size());
        CellTree::Leaf& leaf = cells.leaves.emplace_back();
        const RunSink set_cell = [&](const Run& cell) {
            leaf[8 * cell.first.y + cell.first.x] = static_cast<std::uint8_t>(cell.state);
        };
        for (Index y = 0; y < 8; ++y) {
            scan_row(tree, node, y, {0, y}, set_cell);
        }
    } else {
        std::ranges::transform(node.parts, square.parts.begin(),
                               [&](std::uint32_t part) { return add_square(tree, part, numbers, cells); });
    }
    cells.squares.push_back(square);
    return numbers[index] = static_cast<std::uint32_t>(cells.squares.size() - 1);
}

CellTree cell_tree_of(const Tree& tree) {
    const Node& root = tree.back();
    if (root.level > CellTree::leaf_level) {
        CellTree cells;
        std::vector<std::uint32_t> numbers(tree.size());
        add_square(tree, static_cast<std::uint32_t>(tree.size() - 1), numbers, cells);
        return cells;
    }
    // So small a root lies across four leaves.
    CellTreeBuilder builder;
    const Index half = (Index{1} << root.level) / 2;
    for (Index y = 0; y < 2 * half; ++y) {
        scan_row(tree, root, y, {-half, y + 1 - half},
                 [&](const Run& run) { builder.add(run.first, run.length, run.state); });
    }
    return builder.finish();
}

/// Of a timeline it reads the last node, which is the generation that Golly showed.
Pattern read_nodes(const SharedText& file, std::string_view text, bool drops_marks) {
    Pattern pattern{.name = file->name(), .format = "macrocell"};
    const auto tree = std::make_shared<Tree>(1);
    read_rule(pattern, *file, {.body = text});
    bool is_timeline = false;
    for (take_line(text); !text.empty();) {
        std::string_view line = take_line(text);
        if (take_prefix(line, "#frames")) {
            is_timeline = true;
        } else if (!line.empty() && line[0] != '#' && !is_labeled_rule(line)) {
            const bool is_leaf = line[0] == '.' || line[0] == '*' || line[0] == '$';
            tree->push_back(is_leaf ? read_leaf(*file, line) : read_branch(*file, line, *tree, drops_marks));
        }
    }
    const auto rivals_last = [&](const Node& node) {
        return &node != &tree->back() && node.level >= tree->back().level;
    };
    if (!is_timeline && std::ranges::any_of(*tree, rivals_last)) {
        file->fail(text, "the last node is not the one largest, so the file is cut short");
    }
    strip_padding(*file, *tree);
    const Node& root = tree->back();
    if (root.population > 0) {
        pattern.size = {root.last.x - root.first.x + 1, root.last.y - root.first.y + 1};
        pattern.occupied = whole(pattern.size);
        pattern.population = root.population;
        pattern.highest_state = root.highest_state;
        if (pattern.grid) {
            // Golly's trees count y upward, which puts the origin in the row above the root's middle.
            const Index half = Index{1} << (root.level - 1);
            pattern.position = {root.first.x - half, root.first.y - half + 1};
        }
    }
    pattern.has_marks = pattern.has_marks && !drops_marks;
    pattern.has_walls = pattern.has_marks && root.has_walls;
    check_size(pattern);
    pattern.tree = std::make_shared<const CellTree>(cell_tree_of(*tree));
    pattern.for_each_run = [tree, rows = pattern.size.height](const RunSink& sink) {
        const Node& top = tree->back();
        for (Index y = 0; y < rows; ++y) {
            scan_row(*tree, top, top.first.y + y, {-top.first.x, y}, sink);
        }
    };
    return pattern;
}

} // namespace

Pattern read_macrocell(const SharedText& file, std::string_view text) {
    Pattern pattern = read_nodes(file, text, false);
    if (pattern.has_marks) {
        pattern.read_unmarked = [=] { return read_nodes(file, text, true); };
    }
    return pattern;
}

} // namespace chromalife::io
