#include "formats/patterns/embedded_rule.hpp"

#include "core/base/text.hpp"
#include "core/programs/program.hpp"
#include "core/rules/rule_file.hpp"
#include "formats/patterns/apgcode.hpp"
#include "formats/patterns/line_kinds.hpp"

#include <fmt/format.h>

#include <cctype>

namespace chromalife::io {
namespace {

/// A program is carried as a rule file with this section, whose lines are remarks so that none is taken for cells.
constexpr std::string_view program_section = "@PROGRAM";
constexpr std::string_view program_line = "#|";

/// From the start of the first line that opens a rule.
std::string_view from_rule_on(std::string_view text) {
    for (std::size_t at = text.find("@RULE"); at != std::string_view::npos; at = text.find("@RULE", at + 1)) {
        const std::size_t near = at - std::min<std::size_t>(at, 16);
        const std::size_t start = near + text.substr(near, at - near).rfind('\n') + 1;
        std::string_view before = text.substr(start, at - start);
        if (lowercase(text.substr(near, at - near)).ends_with("[code]")) {
            return text.substr(at);
        }
        if (const std::string_view mark = take_line(before);
            (start == 0 || text[start - 1] == '\n') && (mark.empty() || mark == "#C" || mark == "!")) {
            return text.substr(start);
        }
    }
    return {};
}

bool closes_code(std::string_view line) {
    return line.starts_with("[/") || line.starts_with("</") || line.starts_with("```");
}

/// A line that is no part of a rule, and may be of its pattern.
bool is_of_cells(std::string_view line) {
    const std::string packed = replaced(lowercase(line.substr(0, 200)), " ", "");
    const bool has_header = packed.find("x=") != std::string::npos && packed.find(",y=") != std::string::npos;
    return starts_pattern(line) || line.starts_with("#CXRLE") ||
           (!line.starts_with('#') &&
            (has_header || (has_any(line, "$!") && !has_any(line, " ") && is_bare_rle(line))));
}

/// Empties the lines of words at the end of a rule, which lead over to its pattern.
void drop_closing_words(std::string& rule) {
    const auto is_words = [](std::string_view line) {
        return line.empty() || (std::isalpha(static_cast<unsigned char>(line[0])) != 0 && !has_any(line, "={") &&
                                std::ranges::count(line, ',') < 3);
    };
    std::size_t lines = 0;
    for (; !rule.empty(); ++lines) {
        const std::size_t start = std::string_view(rule).substr(0, rule.size() - 1).rfind('\n') + 1;
        if (!is_words(trimmed(std::string_view(rule).substr(start)))) {
            break;
        }
        rule.resize(start);
    }
    rule.append(lines, '\n');
}

} // namespace

SplitPattern split_off_rule(const std::shared_ptr<const TextFile>& file) {
    std::string_view rest = from_rule_on(file->text());
    if (rest.empty()) {
        return {file, {}};
    }
    std::string pattern(file->text().substr(0, file->text().size() - rest.size()));
    std::string rule(std::ranges::count(pattern, '\n'), '\n');
    std::string_view opening = rest.substr(0, rest.find('@'));
    const std::string_view prefix = take_line(opening);
    bool is_amid_cells = false;
    for (std::string_view next = rest; !rest.empty(); rest = next) {
        const std::string_view line = take_line(next);
        if (!line.starts_with(prefix) || closes_code(line)) {
            break;
        }
        // Above the table, a drawing is part of the description.
        const bool is_drawn = !is_amid_cells &&
                              (line.starts_with("!Name") || (made_of(line, ".O") && has_any(line, "O"))) &&
                              has_transitions(rule);
        if (prefix.empty() && !is_amid_cells && (is_drawn || is_of_cells(line))) {
            is_amid_cells = true;
            drop_closing_words(rule);
        }
        is_amid_cells = is_amid_cells && !line.starts_with('@');
        const std::size_t end = is_amid_cells ? 0 : std::min(lowercase(line).find("[/code]"), line.size());
        rule.append(line.substr(0, end).substr(std::min(prefix.size(), end))).append("\n");
        pattern.append(line.substr(end)).append("\n");
        if (!is_amid_cells && end < line.size()) {
            rest = next;
            break;
        }
    }
    const std::string name = fmt::format("{}.rule", stated_rule_name(rule));
    return {std::make_shared<const TextFile>(file->name(), std::move(pattern.append(rest))),
            {{name, std::make_shared<const TextFile>(file->name(), std::move(rule))}}};
}

bool has_pattern_beside_rule(const std::shared_ptr<const TextFile>& file) {
    const SplitPattern parts = split_off_rule(file);
    for (std::string_view rest = parts.pattern->text(); !rest.empty() && !parts.rule_files.empty();) {
        std::string_view line = take_line(rest);
        take_prefix(line, "[code]");
        line = line.substr(0, line.find("[/"));
        if (is_of_cells(line) || looks_like_cells(line) || (is_plaintext_row(line) && has_any(line, "O")) ||
            is_apgcode(line)) {
            return true;
        }
    }
    return false;
}

std::optional<Rule> embedded_program(const Pattern& pattern) {
    for (const HeldRuleFile& held : pattern.rule_files) {
        std::string text;
        std::string_view rest = held.file->text();
        while (!rest.empty() && take_line(rest) != program_section) {
        }
        for (std::string_view line; (line = take_line(rest)).starts_with(program_line);) {
            text.append(line.substr(program_line.size())).append("\n");
        }
        if (!text.empty()) {
            return rule_of(read_program(text, held.file->name() + " (its program)"));
        }
    }
    return std::nullopt;
}

std::string embedded_rule(const Rule& rule, std::string_view prefix) {
    std::string source = rule.is_table() ? rule.table()->source : "";
    if (rule.is_program()) {
        source = fmt::format("@RULE {}\n{}\n{}{}", to_string(rule), program_section, program_line,
                             replaced(text_of(rule), "\n", fmt::format("\n{}", program_line)));
    }
    std::string text;
    for (std::string_view rest = source; !rest.empty();) {
        text.append(prefix).append(take_line(rest)).append("\n");
    }
    return text;
}

} // namespace chromalife::io
