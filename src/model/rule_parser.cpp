#include "model/rule_parser.hpp"

#include "model/rule_notations.hpp"
#include "model/rule_scanner.hpp"
#include "model/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

bool only(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

/// A word such as WireWorld, as opposed to a mistyped B3/S23.
bool is_name(std::string_view lower) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    return lower.size() >= 3 && only(lower.substr(0, 2), letters) && !only(lower.substr(0, 2), "bs");
}

Rule parse_notation(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    const std::string lower = lowercase(text);
    if (lower == "life" || lower == "lifehistory") {
        return {};
    }
    if (lower.starts_with("map")) {
        return parse_map(text);
    }
    if (is_name(lower)) {
        throw InputError(fmt::format("rule {} is a rule table or a nickname, which chromalife does not run; write the "
                                     "rule out, as in B3/S23",
                                     in_quotes(text)));
    }
    if (lower.size() > 1 && lower.starts_with('w') && only(lower.substr(1), digits)) {
        RuleScanner(text, "").refuse("a one-dimensional (Wolfram) automaton");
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

BoundedGrid parse_grid(std::string_view text) {
    RuleScanner scanner(text, "B3/S23:T100,80 for a torus, or :P100,80 for dead edges");
    while (!scanner.accept(":")) {
        scanner.skip();
    }
    for (const auto& [letter, name] : {std::pair{"K", "a Klein bottle"}, {"C", "a cross-surface"}, {"S", "a sphere"}}) {
        if (scanner.accept(letter)) {
            scanner.refuse(name);
        }
    }
    const Edges edges = scanner.peek() == 'P' ? Edges::dead : Edges::wrap;
    if (!scanner.accept("T") && !scanner.accept("P")) {
        scanner.fail("expected T or P");
    }
    const auto read_side = [&] {
        const int side = scanner.number("a side", 0, max_side_2d);
        if (side == 0) {
            scanner.refuse("a grid with an infinite side");
        }
        if (scanner.peek() == '+' || scanner.peek() == '-') {
            scanner.refuse("a shifted torus");
        }
        return side;
    };
    const int width = read_side();
    const int height = scanner.accept(",") ? read_side() : width;
    scanner.expect_end();
    return {{width, height}, edges};
}

} // namespace

RuleString parse_rule_string(std::string_view text) {
    text = trimmed(text);
    const std::size_t colon = text.find(':');
    const std::string_view notation = trimmed(text.substr(0, colon));
    RuleString result{parse_notation(notation), std::nullopt, lowercase(notation) == "lifehistory"};
    if (colon != std::string_view::npos) {
        result.grid = parse_grid(text);
        if (result.rule.dimensions() == 3) {
            throw InputError(
                fmt::format("rule {} is 3D and its grid is 2D; use --size WxHxD and --edges instead", in_quotes(text)));
        }
    }
    return result;
}

} // namespace chromalife
