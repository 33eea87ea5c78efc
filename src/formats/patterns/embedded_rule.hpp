#pragma once

#include "formats/patterns/pattern.hpp"

/// A .rule file inside a pattern's: after the cells of RLE, as Golly 5 has it, in other formats as comments, and in a
/// post before them.
namespace chromalife::io {

struct SplitPattern {
    /// Without the rule. Both keep their line numbers.
    std::shared_ptr<const TextFile> pattern;
    std::vector<HeldRuleFile> rule_files;
};

[[nodiscard]] SplitPattern split_off_rule(const std::shared_ptr<const TextFile>& file);
/// Whether a text that starts as a rule file has a pattern in it too, as a post on a forum may.
[[nodiscard]] bool has_pattern_beside_rule(const std::shared_ptr<const TextFile>& file);

/// The program that a pattern carries, if any. Throws an InputError if that has a mistake.
[[nodiscard]] std::optional<Rule> embedded_program(const Pattern& pattern);

/// The lines that carry a rule's table or program, each after `prefix`. Empty for any other rule.
[[nodiscard]] std::string embedded_rule(const Rule& rule, std::string_view prefix = "");

} // namespace chromalife::io
