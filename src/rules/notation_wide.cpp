#include "rules/rule_notations.hpp"
#include "rules/rule_scanner.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

constexpr int max_count = (2 * max_radius + 1) * (2 * max_radius + 1);

std::vector<bool> read_mask(RuleScanner& scanner, int radius) {
    const int digits = radius * (radius + 1);
    std::vector<bool> mask;
    for (int i = 0; i < digits; ++i, scanner.skip()) {
        const std::size_t digit = std::string_view("0123456789ABCDEF").find(scanner.peek());
        if (digit == std::string_view::npos) {
            scanner.fail(fmt::format("a mask of radius {} has {} hexadecimal digits", radius, digits));
        }
        for (int bit = 3; bit >= 0; --bit) {
            mask.push_back((digit >> bit & 1) != 0);
        }
    }
    mask.insert(mask.begin() + std::ssize(mask) / 2, false);
    if (scanner.peek() == 'L') {
        scanner.refuse("a triangular grid");
    }
    scanner.accept("H"); // Only tells a viewer to draw hexagons.
    return mask;
}

Neighborhood read_neighborhood(RuleScanner& scanner, int radius) {
    const char letter = scanner.peek();
    if (letter == 'W' || letter == 'G') {
        scanner.refuse(letter == 'W' ? "a weighted neighborhood" : "a weighted (Gaussian) neighborhood");
    }
    if (letter == 'L') {
        scanner.refuse("a triangular grid");
    }
    const std::optional<Shape> shape = shape_of_letter(letter);
    if (!shape) {
        scanner.fail("expected a neighborhood: M, N, C, 2, +, X, *, #, B, D, H, A, 3 or @");
    }
    scanner.skip();
    return {*shape, radius, *shape == Shape::custom ? read_mask(scanner, radius) : std::vector<bool>{}};
}

/// With `center` 1, the counts were written with the cell itself included.
Rule wide_rule(const Neighborhood& neighborhood, const Counts& birth, const Counts& survival, int states, int center) {
    const int size = neighborhood.size();
    const Rule rule{simplified(neighborhood), birth.shifted(0, size), survival.shifted(-center, size),
                    std::max(states, 2), std::nullopt};
    return rule.radius() == 1 ? rule_of_table(block_table(rule), rule.states) : rule;
}

} // namespace

Rule parse_larger_than_life(std::string_view text) {
    RuleScanner scanner(text, "R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45");
    scanner.expect("R");
    const int radius = scanner.number("the radius", 1, max_radius);
    scanner.expect(",C");
    const int states = scanner.number("the number of states", 0, max_states);
    const int center = scanner.accept(",M") ? scanner.number("M", 0, 1) : 0;

    const auto read_counts = [](RuleScanner& from, int highest) {
        from.expect(",S");
        Counts survival = from.counts(highest);
        from.expect(",B");
        return std::pair{std::move(survival), from.counts(highest)};
    };
    // The neighborhood that bounds the counts comes after them, so they are read twice.
    RuleScanner at_counts = scanner;
    read_counts(scanner, max_count);
    const Neighborhood neighborhood =
        scanner.accept(",N") ? read_neighborhood(scanner, radius) : Neighborhood{Shape::box, radius, {}};
    scanner.expect_end();
    const auto [survival, birth] = read_counts(at_counts, neighborhood.size() + center);
    return wide_rule(neighborhood, birth, survival, states, center);
}

Rule parse_evans(std::string_view text) {
    RuleScanner scanner(text, "5,34,45,34,58: the radius, then the ends of the birth and survival ranges");
    const Neighborhood neighborhood{Shape::box, scanner.number("the radius", 1, max_radius), {}};
    const auto read_range = [&, highest = neighborhood.size() + 1] {
        scanner.expect(",");
        const int low = scanner.number("a count", 0, highest);
        scanner.expect(",");
        return Counts({{low, scanner.number("the end of the range", low, highest)}});
    };
    const Counts birth = read_range();
    const Counts survival = read_range();
    scanner.expect_end();
    return wide_rule(neighborhood, birth, survival, 2, 1);
}

} // namespace chromalife
