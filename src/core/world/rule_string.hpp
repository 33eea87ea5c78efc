#pragma once

#include "core/rules/rule.hpp"
#include "core/world/grid_suffix.hpp"
#include "core/world/world.hpp"

#include <optional>
#include <string_view>

namespace chromalife {

/// All that a rule string may say.
struct RuleString {
    Rule rule;
    std::optional<BoundedGrid> grid;
    /// It ends in History or Super, so a pattern's odd states are its live cells. The rule has the other states only if
    /// it can_have_marks().
    bool names_marks = false;
};

/// Reads any notation in docs/reference/rules.md, or a program. Throws an InputError with the place of a mistake, or
/// the name of what we do not run. With a `table`, the text is that table's name, and only its grid is read.
[[nodiscard]] RuleString parse_rule_string(std::string_view text, const std::shared_ptr<const RuleTree>& table = {});

/// What stands before any grid, if a table may be called so. A notation or a nickname is never a table's name.
[[nodiscard]] std::optional<std::string_view> table_name_in(std::string_view text);

[[nodiscard]] inline Rule parse_rule(std::string_view text) {
    return parse_rule_string(text).rule;
}
/// The same for a nickname that a table could have as its name too, other than Life's.
[[nodiscard]] std::optional<std::string_view> nickname_in(std::string_view text);

} // namespace chromalife
