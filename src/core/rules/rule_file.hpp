#pragma once

#include "core/rules/rule_tree.hpp"

#include <span>
#include <string_view>

/// Golly's .rule files, and the .table, .tree and .colors files that came before them.
namespace chromalife {

/// The longest text that a table may be read from.
inline constexpr std::size_t max_table_bytes = 8 << 20;

struct RuleFile {
    /// For messages.
    std::string_view name;
    /// Each line ends in \n alone.
    std::string_view text;
};

/// Whether a text starts as a .rule, .table or .tree file does.
[[nodiscard]] bool is_rule_file(std::string_view text);
/// Whether it has a table or a tree, and not just colors.
[[nodiscard]] bool has_transitions(std::string_view text);
/// The name after its @RULE, which may be empty.
[[nodiscard]] std::string_view stated_rule_name(std::string_view text);

/// Whether a table may go by this name, which is then fit for a file and a pattern's header.
[[nodiscard]] bool is_table_name(std::string_view name);

/// Compiles the rule that some files hold between them. Of two sections of a kind, the first counts.
/// Throws an InputError with the line of a mistake, or if the tree would be past its limit.
[[nodiscard]] RuleTree read_rule_files(std::string_view rule_name, std::span<const RuleFile> files);
/// The same for one text, under the name that it states.
[[nodiscard]] RuleTree read_rule_file(std::string_view text);

} // namespace chromalife
