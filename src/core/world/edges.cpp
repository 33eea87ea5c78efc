#include "core/world/edges.hpp"

#include "core/base/text.hpp"
#include "core/rules/rule_scanner.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

char letter_of(Edges::Along along) {
    return along == Edges::Along::x ? 'x' : 'y';
}

Edges::Along read_direction(RuleScanner& scanner) {
    if (scanner.accept("X")) {
        return Edges::Along::x;
    }
    if (!scanner.accept("Y")) {
        scanner.fail("expected x or y");
    }
    return Edges::Along::y;
}

/// Reads what follows the colon.
Edges read_detail(RuleScanner& scanner, Edges::Kind kind) {
    using enum Edges::Kind;
    if ((kind == wrap || kind == dead) && scanner.accept("INFINITE-")) {
        return {.kind = kind, .endless = read_direction(scanner)};
    }
    if (kind != wrap && kind != klein) {
        scanner.fail(kind == dead ? "expected infinite-x or infinite-y" : "these edges take nothing after their name");
    }
    const Edges::Along seam = read_direction(scanner);
    if (kind == klein) {
        return {kind, seam, scanner.accept("+") ? scanner.number("a Klein bottle's shift", 0, 1) : 0};
    }
    const bool is_backward = scanner.accept("-");
    if (!is_backward && !scanner.accept("+")) {
        scanner.fail("expected + or - and a shift");
    }
    const Index shift = scanner.number("a shift", 0, max_side_2d);
    return shift == 0 ? Edges::wrap : Edges{kind, seam, is_backward ? -shift : shift};
}

} // namespace

std::string to_string(const Edges& edges) {
    const std::string_view name = edges_names.at(static_cast<std::size_t>(edges.kind));
    if (edges.endless != Edges::Along::neither) {
        return fmt::format("{}:infinite-{}", name, letter_of(edges.endless));
    }
    if (edges.shift != 0) {
        return fmt::format("{}:{}{:+}", name, letter_of(edges.seam), edges.shift);
    }
    return edges.seam == Edges::Along::y ? fmt::format("{}:y", name) : std::string(name);
}

Edges parse_edges(std::string_view text) {
    const std::size_t colon = text.find(':');
    const auto kind = static_cast<Edges::Kind>(parse_choice(text.substr(0, colon), edges_names));
    if (colon == std::string_view::npos) {
        return kind == Edges::Kind::klein ? Edges::klein : Edges{kind};
    }
    RuleScanner scanner(text, "wrap:x+5, wrap:y-2, klein:y, klein:x+1, wrap:infinite-x or dead:infinite-y", "edges");
    scanner.skip_past(':');
    const Edges edges = read_detail(scanner, kind);
    scanner.expect_end();
    return edges;
}

} // namespace chromalife
