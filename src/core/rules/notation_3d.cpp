#include "core/base/text.hpp"
#include "core/rules/rule_notations.hpp"
#include "core/rules/rule_scanner.hpp"

namespace chromalife {
namespace {

/// Both notations end with the neighborhood's letter, which bounds the counts before it.
Neighborhood final_neighborhood(std::string_view text) {
    switch (lowercase(text).back()) {
    case 'f':
    case 'n':
    case 'v':
        return {Shape::faces, 1, {}};
    case 'c':
        return {Shape::corners, 1, {}};
    case 'e':
        return {Shape::edges, 1, {}};
    default:
        return {Shape::cube, 1, {}};
    }
}

Rule read_survival_and_birth(RuleScanner& scanner, const Neighborhood& neighborhood) {
    const Counts survival = scanner.counts(neighborhood.size());
    scanner.expect("/");
    return {neighborhood, Totalistic{scanner.counts(neighborhood.size()), survival}};
}

bool accept_any(RuleScanner& scanner, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return scanner.accept(word); });
}

} // namespace

Rule parse_golly_3d(std::string_view text) {
    RuleScanner scanner(text, "3D4,5/5 or 3D5..7/6, perhaps ending in F, C or E");
    scanner.expect("3D");
    Rule rule = read_survival_and_birth(scanner, final_neighborhood(text));
    if (scanner.peek() == 'H') {
        scanner.refuse("the hexahedral neighborhood");
    }
    accept_any(scanner, {"M", "F", "V", "C", "E"});
    scanner.expect_end();
    return rule;
}

Rule parse_softology(std::string_view text) {
    RuleScanner scanner(text, "4/4/5/M: survival, birth, states and neighborhood");
    Rule rule = read_survival_and_birth(scanner, final_neighborhood(text));
    scanner.expect("/");
    rule.states = scanner.number("the number of states", 2, max_states);
    scanner.expect("/");
    if (!accept_any(scanner, {"M", "N", "VN", "V", "F", "C", "E"})) {
        scanner.fail("expected a neighborhood: M, N, C or E");
    }
    scanner.expect_end();
    return rule;
}

Rule parse_bays(std::string_view text) {
    RuleScanner scanner(text, "4555: the ends of the survival and birth ranges");
    const auto read_range = [&] {
        const int low = scanner.peek() - '0';
        scanner.skip();
        const int high = scanner.peek() - '0';
        if (high < low) {
            scanner.fail("the range ends before it starts");
        }
        scanner.skip();
        return Counts({{low, high}});
    };
    const Counts survival = read_range();
    return {{Shape::cube, 1, {}}, Totalistic{read_range(), survival}};
}

} // namespace chromalife
