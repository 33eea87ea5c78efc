#include "core/base/text.hpp"
#include "core/rules/hensel.hpp"
#include "core/rules/rule_notations.hpp"
#include "core/rules/rule_scanner.hpp"

#include <fmt/format.h>

#include <bit>

namespace chromalife {
namespace {

constexpr std::string_view hensel_letters = "ACEIJKNQRTWYZ";

/// Where the C of a final "C4" stands, if it gives the number of states, as in B2S345C4. It is an arrangement if it
/// is lowercase, follows a minus, or is not the only capital that can be one.
std::size_t find_states_letter(std::string_view text) {
    const std::size_t at = text.find_first_of(hensel_letters);
    if (at == std::string_view::npos || text[at] != 'C' || trimmed(text.substr(0, at)).ends_with('-')) {
        return std::string_view::npos;
    }
    const std::string_view after = trimmed(text.substr(at + 1));
    const std::size_t digits = std::min(after.find_first_not_of("0123456789"), after.size());
    const bool ends_rule = after.find_first_not_of("VHvh \t", digits) == std::string_view::npos;
    return digits > 0 && ends_rule ? at : std::string_view::npos;
}

/// Reads the letters after a count, such as "-ak", and keeps the arrangements that they select.
std::vector<Arrangement> read_arrangements(RuleScanner& scanner, int count, std::size_t states_letter) {
    std::vector<Arrangement> all = arrangements(count);
    const bool inverted = scanner.accept("-");
    std::string letters;
    for (; hensel_letters.find(scanner.peek()) != std::string_view::npos && scanner.position() != states_letter;
         scanner.skip()) {
        const std::string letter = lowercase(std::string{scanner.peek()});
        if (std::ranges::find(all, letter, &Arrangement::letter) == all.end()) {
            scanner.fail(fmt::format("{} neighbors have no arrangement '{}'", count, letter));
        }
        letters += letter;
    }
    if (!letters.empty()) {
        std::erase_if(
            all, [&](const Arrangement& one) { return (letters.find(one.letter) != std::string::npos) == inverted; });
    }
    return all;
}

/// Reads the births or the survivals into the half of `table` with the given center.
void read_conditions(RuleScanner& scanner, const Neighborhood& neighborhood, unsigned center, std::size_t states_letter,
                     BlockTable& table) {
    for (const int most = neighborhood.size(); scanner.at_digit();) {
        const int count = scanner.peek() - '0';
        if (count > most) {
            scanner.fail(fmt::format("a cell has only {} neighbors", most));
        }
        scanner.skip();
        if (neighborhood.shape == Shape::box) {
            for (const Arrangement& arrangement : read_arrangements(scanner, count, states_letter)) {
                for (const unsigned block : arrangement.blocks) {
                    table.set(block | center);
                }
            }
            continue;
        }
        if (neighborhood.shape == Shape::hexagon && std::string_view("OMP-").find(scanner.peek()) < 4) {
            scanner.refuse("isotropic letters on a hexagonal grid");
        }
        Rule one{neighborhood, Totalistic{{}, {}}};
        (center == 0 ? one.counts().birth : one.counts().survival) = Counts({{count, count}});
        table |= block_table(one);
    }
}

bool accept_slash(RuleScanner& scanner) {
    return scanner.accept("/") || scanner.accept("_");
}

} // namespace

Rule parse_life_like(std::string_view text) {
    RuleScanner scanner(text, "B3/S23, or B2/S345/4 with dying states");
    const std::string lower = lowercase(text);
    Neighborhood neighborhood;
    if (lower.find_first_of("vh") != std::string::npos) {
        neighborhood.shape = lower.find('v') != std::string::npos ? Shape::diamond : Shape::hexagon;
    }
    bool suffix_read = neighborhood.shape == Shape::box;
    const auto accept_suffix = [&] {
        suffix_read = suffix_read || scanner.accept(neighborhood.shape == Shape::diamond ? "V" : "H");
    };

    // Catagolue puts the states first.
    const bool states_first = scanner.accept("G");
    int states = states_first ? scanner.number("the number of states", 2, max_states) : 2;
    if (states_first && scanner.peek() != 'B') {
        scanner.fail("expected 'b', as in g4b2s345");
    }
    const std::size_t states_letter = states_first ? std::string_view::npos : find_states_letter(text);

    BlockTable table;
    // Without letters survival comes first. One letter settles both halves.
    const bool lettered = scanner.peek() == 'B' || scanner.peek() == 'S';
    const bool birth_first = scanner.accept("B") || (!scanner.accept("S") && lower.find('s') != std::string::npos);
    read_conditions(scanner, neighborhood, birth_first ? 0 : block_center, states_letter, table);
    const bool slash = accept_slash(scanner);
    if (scanner.accept(birth_first ? "S" : "B") || slash) {
        read_conditions(scanner, neighborhood, birth_first ? block_center : 0, states_letter, table);
    } else if (!lettered) {
        scanner.fail("expected '/'");
    }
    accept_suffix();

    if (!states_first) {
        if (const bool third = accept_slash(scanner); scanner.accept("C") || scanner.accept("G") || third) {
            states = scanner.number("the number of states", 2, max_states);
        }
    }
    accept_suffix();
    if (scanner.peek() == 'L') {
        scanner.refuse("a triangular grid");
    }
    scanner.expect_end();
    return rule_of_table(table, states);
}

Rule parse_map(std::string_view text) {
    // A slash is a base64 digit too, so only the length tells where the table ends.
    const auto table_fits = [&](std::size_t digits) {
        const std::string_view rest = text.substr(std::min(3 + digits, text.size()));
        return text.size() >= 3 + digits && rest.size() <= std::string_view("==/256").size();
    };
    RuleScanner scanner(text, "MAP and 86 base64 digits (22 for a hexagonal grid, 6 for von Neumann)");
    scanner.expect("MAP");
    if (!table_fits(86) && !table_fits(22) && !table_fits(6)) {
        scanner.fail(fmt::format("the table has {} characters", text.size() - 3));
    }
    const unsigned cells_read = table_fits(86) ? 0b111'111'111 : (table_fits(22) ? 0b110'111'011 : 0b010'111'010);

    std::vector<bool> entries;
    for (; entries.size() < 1U << std::popcount(cells_read); scanner.skip()) {
        const std::size_t digit = base64_digits.find(scanner.peek_exact());
        if (digit == std::string_view::npos) {
            scanner.fail("expected a base64 digit");
        }
        for (int bit = 5; bit >= 0; --bit) {
            entries.push_back((digit >> bit & 1) != 0);
        }
    }
    scanner.accept("==");
    const bool names_states = scanner.accept("/");
    const int states = names_states ? scanner.number("the number of states", 2, max_states) : 2;
    scanner.expect_end();

    // Golly reads a hexagonal table's rows from the bottom up, except in its Generations form.
    const bool upward = table_fits(22) && !names_states;
    const std::array reading_order =
        upward ? std::array{2, 1, 0, 5, 4, 3, 8, 7, 6} : std::array{8, 7, 6, 5, 4, 3, 2, 1, 0};
    BlockTable table;
    for (unsigned block = 0; block < table.size(); ++block) {
        unsigned entry = 0;
        for (const int bit : reading_order) {
            if ((cells_read >> bit & 1) != 0) {
                entry = 2 * entry + (block >> bit & 1);
            }
        }
        table[block] = entries[entry];
    }
    return rule_of_table(table, states);
}

} // namespace chromalife
