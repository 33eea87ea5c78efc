#pragma once

#include "core/rules/rule_tree.hpp"

#include <string_view>

/// The sections of a .rule file, and a reader for each.
namespace chromalife {

struct RuleSection {
    /// Not empty, and without its remark.
    struct Line {
        std::string text;
        std::int64_t number;
    };

    std::string_view file;
    /// Such as "@TABLE". Empty if the section is absent.
    std::string_view heading;
    std::int64_t heading_line = 1;
    std::vector<Line> lines;

    /// These throw an InputError that starts with the place.
    [[noreturn]] void fail(const Line& line, std::string_view problem) const;
    [[noreturn]] void fail(std::string_view problem) const { fail({"", heading_line}, problem); }
    /// Reads `word`, which is `what` in a message.
    [[nodiscard]] int integer(const Line& line, std::string_view word, std::string_view what, int low, int high) const;
};

/// The pieces of `text` between any of the separators, empty ones left out.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view text, std::string_view separators);
/// Nothing unless all of `word` is a whole number.
[[nodiscard]] std::optional<int> integer_in(std::string_view word);

/// These give a tree that has no name or colors yet.
[[nodiscard]] RuleTree read_table_section(const RuleSection& section);
[[nodiscard]] RuleTree read_tree_section(const RuleSection& section);

} // namespace chromalife
