#include "io/patterns/embedded_rule.hpp"

#include "io/patterns/line_kinds.hpp"
#include "rules/rule_file.hpp"

#include <fmt/format.h>

namespace chromalife::io {
namespace {

/// From the start of the first line that opens a rule.
std::string_view from_rule_on(std::string_view text) {
    for (std::size_t at = text.find("@RULE"); at != std::string_view::npos; at = text.find("@RULE", at + 1)) {
        const std::size_t near = at - std::min<std::size_t>(at, 16);
        const std::size_t start = near + text.substr(near, at - near).rfind('\n') + 1;
        std::string_view before = text.substr(start, at - start);
        if (text.substr(0, at).ends_with("[code]")) {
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

/// No section of a rule has such a line.
bool opens_cells(std::string_view line) {
    return starts_pattern(line) || line.starts_with("#CXRLE") ||
           (!line.starts_with('#') && has_any(line, "$") && looks_like_cells(line) && is_bare_rle(line));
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
        is_amid_cells = prefix.empty() && (is_amid_cells ? !line.starts_with('@') : opens_cells(line));
        const std::size_t end = is_amid_cells ? 0 : std::min(line.find("[/code]"), line.size());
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

std::string embedded_rule(const Rule& rule, std::string_view prefix) {
    std::string text;
    for (std::string_view rest = rule.tree ? std::string_view(rule.tree->source) : std::string_view(); !rest.empty();) {
        text.append(prefix).append(take_line(rest)).append("\n");
    }
    return text;
}

} // namespace chromalife::io
