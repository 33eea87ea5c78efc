#pragma once

#include "core/base/bytes.hpp"
#include "core/rules/rule_tree.hpp"

#include <unordered_map>

namespace chromalife {

/// The most entries in RuleTree::nodes. They fit in the 16 MiB that OpenGL 4.3 promises for a storage block.
inline constexpr std::size_t max_tree_entries = 1 << 22;

/// Hashes an array or vector of integers.
struct IntegersHash {
    [[nodiscard]] std::size_t operator()(const auto& integers) const {
        return std::hash<std::string_view>{}(bytes_of(std::span(integers.data(), integers.size())));
    }
};

/// Adds nodes to a tree from its leaves up, each only once (hash consing).
class TreeNodes {
public:
    /// The tree has its states and inputs, and outlives this.
    explicit TreeNodes(RuleTree& tree) : tree_(tree), starts_(tree.inputs.size()) { tree.branch_on_all_states(); }

    /// Returns where the node starts. The root's `depth` is 0.
    std::uint32_t add(std::size_t depth, const std::vector<std::uint32_t>& entries) {
        const auto [found, is_new] =
            starts_[depth].try_emplace(entries, static_cast<std::uint32_t>(tree_.nodes.size()));
        if (is_new) {
            tree_.nodes.insert(tree_.nodes.end(), entries.begin(), entries.end());
        }
        return found->second;
    }

private:
    RuleTree& tree_;
    std::vector<std::unordered_map<std::vector<std::uint32_t>, std::uint32_t, IntegersHash>> starts_;
};

} // namespace chromalife
