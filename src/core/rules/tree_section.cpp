#include "core/base/text.hpp"
#include "core/rules/rule_file.hpp"
#include "core/rules/rule_sections.hpp"
#include "core/rules/tree_nodes.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

struct TreeHeader {
    int states = 0;
    int neighbors = 0;
    int nodes = 0;

    void read(const RuleSection& section, const RuleSection::Line& line) {
        const std::vector<std::string_view> words = words_of(line.text, " =");
        const std::string key = words.size() == 2 ? lowercase(words[0]) : "";
        if (key == "num_states") {
            states = section.integer(line, words[1], "a number of states", 2, max_states);
        } else if (key == "num_neighbors" && (words[1] == "4" || words[1] == "8")) {
            neighbors = *integer_in(words[1]);
        } else if (key == "num_nodes") {
            nodes = section.integer(line, words[1], "a number of nodes", 1, max_tree_entries);
        } else {
            section.fail(line, fmt::format("{} is not num_states=N, num_neighbors=4 or 8, or num_nodes=N",
                                           in_quotes(line.text)));
        }
    }
};

/// A node's level is 1 where its entries are states, and rises toward the root.
struct ListedNode {
    int level;
    std::uint32_t start;
};

std::vector<Point> tree_inputs(int neighbors) {
    const std::vector<Point> all{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}};
    return {all.end() - (neighbors + 1), all.end()};
}

} // namespace

RuleTree read_tree_section(const RuleSection& section) {
    TreeHeader header;
    auto line = section.lines.begin();
    for (; line != section.lines.end() && line->text.find('=') != std::string::npos; ++line) {
        header.read(section, *line);
    }
    if (header.states == 0 || header.neighbors == 0 || header.nodes == 0) {
        section.fail("a tree starts with num_states, num_neighbors and num_nodes");
    }
    RuleTree tree{.states = header.states, .inputs = tree_inputs(header.neighbors)};
    const int root_level = header.neighbors + 1;
    TreeNodes nodes(tree);
    std::vector<ListedNode> listed;
    for (; line != section.lines.end(); ++line) {
        const std::vector<std::string_view> words = words_of(line->text, " ");
        if (std::ssize(words) != tree.states + 1) {
            section.fail(*line, fmt::format("a node is its level and {} entries, and this line has {} in all",
                                            tree.states, words.size()));
        }
        const int level = section.integer(*line, words[0], "a node's level", 1, listed.empty() ? 1 : root_level);
        std::vector<std::uint32_t> entries;
        for (const std::string_view word : std::span(words).subspan(1)) {
            if (level == 1) {
                entries.push_back(section.integer(*line, word, "a state", 0, tree.states - 1));
                continue;
            }
            const ListedNode child =
                listed[section.integer(*line, word, "an earlier node", 0, static_cast<int>(listed.size()) - 1)];
            if (child.level != level - 1) {
                section.fail(*line, fmt::format("node {} is of level {}; expected {}", word, child.level, level - 1));
            }
            entries.push_back(child.start);
        }
        listed.push_back({level, nodes.add(root_level - level, entries)});
    }
    if (tree.nodes.size() > max_tree_entries) {
        section.fail(fmt::format("this tree has more than {} entries", max_tree_entries));
    }
    if (std::ssize(listed) != header.nodes) {
        section.fail(section.lines.back(),
                     fmt::format("the tree ends after {} nodes, and num_nodes is {}", listed.size(), header.nodes));
    }
    if (listed.back().level != root_level) {
        section.fail(section.lines.back(),
                     fmt::format("the last node is the root, whose level must be {}", root_level));
    }
    tree.root = listed.back().start;
    return tree;
}

} // namespace chromalife
