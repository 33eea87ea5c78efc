#include "core/rules/rule_parser.hpp"

#include "core/base/text.hpp"
#include "core/rules/builtin_tables.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"
#include "core/rules/nicknames.hpp"
#include "core/rules/rule_file.hpp"
#include "core/rules/rule_notations.hpp"
#include "core/rules/rule_scanner.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

bool only(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

/// A word such as Codd, as opposed to a mistyped B3/S23.
bool is_name(std::string_view lower) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    return lower.size() >= 3 && only(lower.substr(0, 2), letters) &&
           (!only(lower.substr(0, 2), "bs") || only(lower.substr(2, 1), letters));
}

/// An r, a number and a b, perhaps after a g and a number.
bool is_catagolue_wide(std::string_view lower) {
    const auto take_numbered = [&](char letter) {
        const std::size_t end = lower.find_first_not_of("0123456789", 1);
        const bool found = lower.starts_with(letter) && end > 1 && end < lower.size();
        lower.remove_prefix(found ? end : 0);
        return found;
    };
    take_numbered('g');
    return take_numbered('r') && lower.starts_with('b');
}

} // namespace

UnknownRuleName::UnknownRuleName(std::string_view name)
    : InputError(fmt::format(
          "rule {} is not a nickname, nor a rule table that is at hand here; write the rule out, as in B3/S23",
          in_quotes(name))) {}

Rule parse_notation(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    const std::string lower = lowercase(text);
    if (const auto notation = notation_of_nickname(text)) {
        return parse_notation(*notation);
    }
    if (lower.starts_with("map")) {
        return parse_map(text);
    }
    if (lower == "lenia" || lower.starts_with("lenia/")) {
        return parse_lenia(text);
    }
    if (lower.starts_with("mnca")) {
        return parse_mnca(text);
    }
    if (const std::optional<std::string> table = builtin_table(text)) {
        return rule_of(read_rule_file(*table));
    }
    if (is_name(lower)) {
        throw UnknownRuleName(text);
    }
    if (lower.size() > 1 && lower.starts_with('w') && only(lower.substr(1), digits)) {
        RuleScanner(text, "").refuse("a one-dimensional (Wolfram) automaton");
    }
    if (is_catagolue_wide(lower)) {
        return parse_catagolue_wide(text);
    }
    if (lower.starts_with('r')) {
        return parse_larger_than_life(text);
    }
    if (lower.starts_with("3d")) {
        return parse_golly_3d(text);
    }
    if (lower.size() == 4 && only(lower, digits)) {
        return parse_bays(text);
    }
    const auto slashes = std::ranges::count(text, '/');
    if (slashes == 3) {
        return parse_softology(text);
    }
    return slashes == 0 && text.find(',') != std::string_view::npos ? parse_evans(text) : parse_life_like(text);
}

} // namespace chromalife
