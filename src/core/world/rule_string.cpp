#include "core/world/rule_string.hpp"

#include "core/base/text.hpp"
#include "core/programs/program.hpp"
#include "core/rules/marks.hpp"
#include "core/rules/nicknames.hpp"
#include "core/rules/rule_file.hpp"
#include "core/rules/rule_parser.hpp"
#include "core/rules/rule_scanner.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

/// What stands before Golly's suffix History or Super, and which it is. Without one, all of `notation`.
std::pair<std::string_view, std::optional<Marks>> split_off_marks(std::string_view notation) {
    const std::string lower = lowercase(notation);
    const std::size_t size = lower.size();
    if (lower.starts_with("map") && (size == 3 + 6 || size == 3 + 22 || size == 3 + 86)) {
        return {notation, std::nullopt}; // Base64 can spell anything.
    }
    if (lower.ends_with("investigator")) {
        RuleScanner(notation, "").refuse("the extra states of Investigator");
    }
    for (const Marks marks : {Marks::history, Marks::super}) {
        const std::string suffix = lowercase(marks_suffixes.at(static_cast<std::size_t>(marks)));
        if (size > suffix.size() && lower.ends_with(suffix)) {
            return {trimmed(notation.substr(0, size - suffix.size())), marks};
        }
    }
    return {notation, std::nullopt};
}

} // namespace

RuleString parse_rule_string(std::string_view text, const std::shared_ptr<const RuleTree>& table) {
    if (!table && is_program(text)) {
        return {rule_of(read_program(text)), std::nullopt};
    }
    text = trimmed(text);
    const std::size_t colon = text.find(':');
    const std::string_view notation = trimmed(text.substr(0, colon));
    const auto [plain, marks] = table ? std::pair(notation, std::optional<Marks>()) : split_off_marks(notation);
    RuleString result{table ? rule_of(table) : parse_notation(plain), std::nullopt, marks.has_value()};
    if (marks && result.rule.is_table()) {
        throw UnknownRuleName(notation);
    }
    if (marks && result.rule.states > 2) {
        throw InputError(fmt::format("rule {} has dying states, and History and Super go only with two states; leave "
                                     "out the suffix",
                                     in_quotes(text)));
    }
    if (marks && can_have_marks(result.rule)) {
        result.rule = with_marks(result.rule, plain, *marks);
    }
    if (colon != std::string_view::npos) {
        result.grid = parse_grid_suffix(text, "rule");
        if (result.rule.dimensions() == 3) {
            throw InputError(
                fmt::format("rule {} is 3D and its grid is 2D; use --size WxHxD and --edges instead", in_quotes(text)));
        }
    }
    return result;
}

std::optional<std::string_view> nickname_in(std::string_view text) {
    const std::string_view name = trimmed(text.substr(0, text.find(':')));
    return is_table_name(name) && notation_of_nickname(name) && parse_rule(name) != Rule{} ? std::optional(name)
                                                                                           : std::nullopt;
}

std::optional<std::string_view> table_name_in(std::string_view text) {
    const std::string_view name = trimmed(text.substr(0, text.find(':')));
    if (!is_table_name(name)) {
        return std::nullopt;
    }
    try {
        const Rule rule = parse_rule(name);
        return rule.is_table() && !rule.has_marks() ? std::optional(name) : std::nullopt;
    } catch (const InputError&) {
        return name;
    }
}

} // namespace chromalife
