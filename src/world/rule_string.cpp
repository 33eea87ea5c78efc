#include "world/rule_string.hpp"

#include "base/text.hpp"
#include "rules/rule_parser.hpp"
#include "rules/rule_scanner.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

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
