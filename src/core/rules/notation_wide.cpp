#include "core/rules/rule_notations.hpp"
#include "core/rules/rule_scanner.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

constexpr int max_count = (2 * max_radius + 1) * (2 * max_radius + 1);

/// A bit for each neighbor in a box, in hexadecimal digits.
std::vector<bool> read_bits(RuleScanner& scanner, std::string_view what, int radius) {
    const int digits = radius * (radius + 1);
    std::vector<bool> bits;
    for (int i = 0; i < digits; ++i, scanner.skip()) {
        const std::size_t digit = std::string_view("0123456789ABCDEF").find(scanner.peek());
        if (digit == std::string_view::npos) {
            scanner.fail(fmt::format("{} of radius {} has {} hexadecimal digits", what, radius, digits));
        }
        for (int bit = 3; bit >= 0; --bit) {
            bits.push_back((digit >> bit & 1) != 0);
        }
    }
    return bits;
}

/// The last bit stands for a count of 1.
std::vector<CountRange> read_count_bits(RuleScanner& scanner, int radius) {
    const std::vector<bool> bits = read_bits(scanner, "a set of counts", radius);
    std::vector<CountRange> counts;
    for (int count = 1; count <= std::ssize(bits); ++count) {
        if (bits[bits.size() - count]) {
            counts.push_back({count, count});
        }
    }
    return counts;
}

/// Two numbers with `separator` between them.
Counts read_ends(RuleScanner& scanner, std::string_view separator, int highest) {
    const int low = scanner.number("a count", 0, highest);
    scanner.expect(separator);
    return Counts({{low, scanner.number("the end of the range", low, highest)}});
}

std::vector<bool> read_mask(RuleScanner& scanner, int radius) {
    std::vector<bool> mask = read_mask_bits(scanner, radius);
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
    const Rule rule{simplified(neighborhood), Totalistic{birth.shifted(0, size), survival.shifted(-center, size)},
                    std::max(states, 2)};
    return rule.radius() == 1 ? rule_of_table(block_table(rule), rule.states) : rule;
}

} // namespace

std::vector<bool> read_mask_bits(RuleScanner& scanner, int radius) {
    std::vector<bool> mask = read_bits(scanner, "a mask", radius);
    mask.insert(mask.begin() + std::ssize(mask) / 2, false);
    return mask;
}

std::string mask_digits(const Neighborhood& neighborhood) {
    std::vector<bool> bits = neighborhood.mask;
    if (!bits.empty()) {
        bits.erase(bits.begin() + std::ssize(bits) / 2);
    }
    std::string text;
    for (std::size_t i = 0; i < bits.size(); i += 4) {
        text += fmt::format("{:x}",
                            (bits[i] ? 8 : 0) + (bits[i + 1] ? 4 : 0) + (bits[i + 2] ? 2 : 0) + (bits[i + 3] ? 1 : 0));
    }
    return text;
}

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
        return read_ends(scanner, ",", highest);
    };
    const Counts birth = read_range();
    const Counts survival = read_range();
    scanner.expect_end();
    return wide_rule(neighborhood, birth, survival, 2, 1);
}

Rule parse_catagolue_wide(std::string_view text) {
    RuleScanner scanner(text, "r5b34t45s34t58, or r2b00001cs00003e with a bit for each count");
    const int states = scanner.accept("G") ? scanner.number("the number of states", 2, max_states) : 2;
    scanner.expect("R");
    const bool has_ranges = text.find_first_of("tT") != std::string_view::npos;
    // A larger set of bits could hold more ranges than a list may.
    constexpr int max_radius_of_bits = 63;
    const int radius = scanner.number("the radius", 1, has_ranges ? max_radius : max_radius_of_bits);
    const Neighborhood neighborhood{Shape::box, radius, {}};
    scanner.expect("B");
    if (has_ranges) {
        const int highest = neighborhood.size() + 1;
        const Counts birth = read_ends(scanner, "T", highest);
        scanner.expect("S");
        const Counts survival = read_ends(scanner, "T", highest);
        scanner.expect_end();
        return wide_rule(neighborhood, birth, survival, states, 1);
    }
    const Counts birth(read_count_bits(scanner, radius));
    scanner.expect("S");
    std::vector<CountRange> survival = read_count_bits(scanner, radius);
    if (scanner.accept("Z")) {
        survival.push_back({0, 0});
    }
    scanner.expect_end();
    return wide_rule(neighborhood, birth, Counts(std::move(survival)), states, 0);
}

} // namespace chromalife
