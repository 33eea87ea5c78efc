#include "core/world/grid_suffix.hpp"

#include "core/rules/rule_scanner.hpp"

#include <fmt/format.h>

#include <limits>

namespace chromalife {
namespace {

/// In the order of Edges::Kind. The infinite plane has no letter of its own.
constexpr std::string_view grid_letters = "TP KCS";

/// One half of a suffix, such as "30*+1".
struct StatedSide {
    Index length = 0;
    bool is_reversed = false;
    Index shift = 0;
};

Edges::Kind read_grid_letter(RuleScanner& scanner) {
    const std::size_t kind = grid_letters.find(scanner.peek());
    if (kind == std::string_view::npos) {
        scanner.fail("expected T, P, K, C or S");
    }
    scanner.skip();
    return static_cast<Edges::Kind>(kind);
}

StatedSide read_side(RuleScanner& scanner, Edges::Kind kind) {
    using enum Edges::Kind;
    const RuleScanner start = scanner;
    StatedSide side{.length = scanner.number("a side", 0, max_side_2d)};
    if (side.length == 0 && kind != wrap && kind != dead) {
        start.fail("a Klein bottle, a cross-surface or a sphere cannot have an infinite side");
    }
    if (scanner.peek() == '*' && kind != klein) {
        scanner.fail("only a Klein bottle takes a *");
    }
    side.is_reversed = scanner.accept("*");
    if (const char sign = scanner.peek(); sign == '+' || sign == '-') {
        if (kind != wrap && kind != klein) {
            scanner.fail("only a torus or a Klein bottle can be shifted");
        }
        scanner.skip();
        const Index shift = scanner.number("a shift", 0, std::numeric_limits<int>::max());
        side.shift = (sign == '-' ? -1 : 1) * (side.length > 0 ? shift % side.length : shift);
    }
    return side;
}

Edges klein_bottle(const RuleScanner& scanner, const StatedSide& x, const StatedSide& y) {
    if (x.is_reversed && y.is_reversed) {
        scanner.fail("a Klein bottle has one twist, and with two it is the cross-surface :C");
    }
    const StatedSide& seam = x.is_reversed ? x : y; // With no * at all, Golly twists the sides.
    if ((x.is_reversed ? y : x).shift != 0 || (seam.shift != 0 && !seam.is_reversed)) {
        scanner.fail("a Klein bottle can be shifted only after its *");
    }
    // Golly takes any shift for one of 1, and drops it on an odd side.
    return {Edges::Kind::klein, x.is_reversed ? Edges::Along::x : Edges::Along::y,
            seam.shift != 0 && seam.length % 2 == 0 ? 1 : 0};
}

Edges torus_or_plane(const RuleScanner& scanner, Edges::Kind kind, const StatedSide& x, const StatedSide& y) {
    const bool is_shifted = x.shift != 0 || y.shift != 0;
    if (x.length == 0 || y.length == 0) {
        if (is_shifted) {
            scanner.fail("a grid with an infinite side cannot be shifted");
        }
        return x.length == y.length ? Edges::infinite
                                    : Edges{.kind = kind, .endless = x.length == 0 ? Edges::Along::x : Edges::Along::y};
    }
    if (x.shift != 0 && y.shift != 0) {
        scanner.fail("a torus can be shifted along one side only");
    }
    return is_shifted ? Edges{kind, x.shift != 0 ? Edges::Along::x : Edges::Along::y, x.shift + y.shift} : Edges{kind};
}

std::string spelled_side(Index length, Edges::Along along, const Edges& edges) {
    if (edges.endless == along) {
        return "0";
    }
    const bool is_seam = edges.seam == along;
    const Index shift = is_seam ? edges.shift % length : 0;
    return fmt::format("{}{}{}", length, is_seam && edges.kind == Edges::Kind::klein ? "*" : "",
                       shift != 0 ? fmt::format("{:+}", shift) : "");
}

} // namespace

bool is_grid_suffix(std::string_view text) {
    RuleScanner scanner(text, "");
    if (scanner.peek() == ':') {
        return true;
    }
    const bool has_letter = grid_letters.find(scanner.peek()) != std::string_view::npos;
    scanner.skip();
    return has_letter && scanner.at_digit();
}

BoundedGrid parse_grid_suffix(std::string_view text, std::string_view subject) {
    RuleScanner scanner(text, ":T100,80 for a torus, :P100,80 for dead edges, :T100+5,80, :K100*,80, :C100,80 or :S100",
                        subject);
    scanner.skip_past(':');
    const Edges::Kind kind = read_grid_letter(scanner);
    const StatedSide x = read_side(scanner, kind);
    const StatedSide y = scanner.accept(",") ? read_side(scanner, kind) : StatedSide{x.length};
    scanner.expect_end();
    const Size size{x.length, y.length};
    if (kind == Edges::Kind::sphere && x.length != y.length) {
        scanner.fail("a sphere must be square");
    }
    return {size, kind == Edges::Kind::klein ? klein_bottle(scanner, x, y) : torus_or_plane(scanner, kind, x, y)};
}

std::string grid_suffix(Size size, const Edges& edges) {
    if (edges == Edges::infinite) {
        return "";
    }
    const std::string first = fmt::format(":{}{}", grid_letters.at(static_cast<std::size_t>(edges.kind)),
                                          spelled_side(size.width, Edges::Along::x, edges));
    return edges == Edges::sphere ? first : first + ',' + spelled_side(size.height, Edges::Along::y, edges);
}

} // namespace chromalife
