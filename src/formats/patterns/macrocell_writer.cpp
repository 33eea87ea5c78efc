#include "formats/patterns/macrocell_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

namespace chromalife::io {
namespace {

constexpr int tree_leaf_side = 1 << CellTree::leaf_level;

/// Writes nodes, each of which returns its number in the file.
class NodeLines {
public:
    using Parts = std::array<std::uint32_t, 4>;

    explicit NodeLines(const ByteSink& sink) : sink_(sink) {}

    std::uint32_t branch(int level, const Parts& parts) {
        fmt::format_to(std::back_inserter(text_), "{} {}", level, fmt::join(parts, " "));
        return end_line();
    }

    std::uint32_t two_state_leaf(const CellTree::Leaf& leaf) {
        for (int y = 0; y < tree_leaf_side; ++y) {
            std::string row;
            for (int x = 0; x < tree_leaf_side; ++x) {
                row += leaf[y * tree_leaf_side + x] != 0 ? '*' : '.';
            }
            text_ += row.substr(0, row.find_last_of('*') + 1) + '$';
        }
        return end_line();
    }

    /// A square within a leaf, cut down to single cells, which are named by their states.
    std::uint32_t part_of_leaf(const CellTree::Leaf& leaf, int level, int x, int y) {
        if (level == 0) {
            return leaf[y * tree_leaf_side + x];
        }
        const int half = 1 << (level - 1);
        Parts parts{};
        for (int quarter = 0; quarter < 4; ++quarter) {
            parts[quarter] = part_of_leaf(leaf, level - 1, x + quarter % 2 * half, y + quarter / 2 * half);
        }
        if (parts == Parts{}) {
            return 0;
        }
        std::uint32_t& number = small_squares_[{level, parts}];
        if (number == 0) {
            number = branch(level, parts);
        }
        return number;
    }

    void flush() { sink_(std::exchange(text_, {})); }

private:
    std::uint32_t end_line() {
        text_ += '\n';
        if (text_.size() >= 1 << 16) {
            flush();
        }
        return ++lines_;
    }

    const ByteSink& sink_;
    std::string text_;
    std::uint32_t lines_ = 0;
    std::map<std::pair<int, Parts>, std::uint32_t> small_squares_;
};

/// A square that has cells, in a strip of squares side by side.
struct InStrip {
    Index x;
    std::uint32_t number;
};

void scan_leaves(const CellTree& tree, std::span<const InStrip> strip, Index top, const RunSink& sink) {
    for (int y = 0; y < tree_leaf_side; ++y) {
        Run run{{}, 0, 0};
        for (const auto [left, number] : strip) {
            const CellTree::Leaf& leaf = tree.leaves[tree.squares[number].parts[0]];
            for (int x = 0; x < tree_leaf_side; ++x) {
                const int state = leaf[y * tree_leaf_side + x];
                if (state == 0) {
                    continue;
                }
                if (state != run.state || left + x != run.first.x + run.length) {
                    if (run.length > 0) {
                        sink(run);
                    }
                    run = {{left + x, top + y}, 0, state};
                }
                ++run.length;
            }
        }
        if (run.length > 0) {
            sink(run);
        }
    }
}

void scan_strip(const CellTree& tree, std::span<const InStrip> strip, Index top, const RunSink& sink) {
    const int level = tree.squares[strip[0].number].level;
    if (level == CellTree::leaf_level) {
        scan_leaves(tree, strip, top, sink);
        return;
    }
    const Index half = Index{1} << (level - 1);
    for (int lower = 0; lower < 2; ++lower) {
        std::vector<InStrip> parts;
        for (const auto [x, number] : strip) {
            for (int right = 0; right < 2; ++right) {
                if (const std::uint32_t part = tree.squares[number].parts[2 * lower + right]; part != 0) {
                    parts.push_back({x + right * half, part});
                }
            }
        }
        if (!parts.empty()) {
            scan_strip(tree, parts, top + lower * half, sink);
        }
    }
}

} // namespace

void write_macrocell(const CellTree& tree, const Rule& rule, std::int64_t generation, const ByteSink& sink,
                     std::string_view grid) {
    sink(fmt::format("[M2] (chromalife)\n#R {}{}\n", to_string(rule), grid));
    if (generation != 0) {
        sink(fmt::format("#G {}\n", generation));
    }
    NodeLines lines(sink);
    std::vector<std::uint32_t> numbers(tree.squares.size());
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        const auto& [level, parts] = tree.squares[i];
        if (level > CellTree::leaf_level) {
            numbers[i] =
                lines.branch(level, {numbers[parts[0]], numbers[parts[1]], numbers[parts[2]], numbers[parts[3]]});
        } else if (rule.states == 2) {
            numbers[i] = lines.two_state_leaf(tree.leaves[parts[0]]);
        } else {
            numbers[i] = lines.part_of_leaf(tree.leaves[parts[0]], level, 0, 0);
        }
    }
    lines.flush();
}

void for_each_run(const CellTree& tree, const RunSink& sink) {
    if (!tree.empty()) {
        const InStrip root{tree.corner().x, static_cast<std::uint32_t>(tree.squares.size() - 1)};
        scan_strip(tree, {&root, 1}, tree.corner().y, sink);
    }
}

} // namespace chromalife::io
