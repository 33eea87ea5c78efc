#include "support/random_rules.hpp"

#include "core/world/rule_string.hpp"

#include <fmt/format.h>

namespace chromalife::test {
namespace {

std::string digits(Dice& dice, int first, int last, bool with_letters) {
    constexpr std::array<std::string_view, 5> letters{"", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
    std::string text;
    for (int count = first; count <= last; ++count) {
        if (dice.one_in(2)) {
            continue;
        }
        text += std::to_string(count);
        std::string chosen;
        for (const char letter : with_letters ? letters[std::min(count, 8 - count)] : "") {
            chosen += dice.one_in(3) ? std::string{letter} : "";
        }
        text += !chosen.empty() && dice.one_in(2) ? "-" + chosen : chosen;
    }
    return text;
}

std::string life_like(Dice& dice, bool isotropic, int states, int first_birth) {
    const int grid = isotropic ? 0 : dice.between(0, 2);
    const int neighbors = 8 - 2 * grid;
    const std::string birth = digits(dice, first_birth, neighbors, isotropic);
    const std::string survival = digits(dice, 0, neighbors, isotropic);
    const char* const suffix = std::array{"", "H", "V"}[grid];
    return states == 2 ? fmt::format("B{}/S{}{}", birth, survival, suffix)
                       : fmt::format("{}/{}/{}{}", survival, birth, states, suffix);
}

std::string map(Dice& dice, int states, bool with_b0) {
    constexpr std::string_view base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text{'M', 'A', 'P', dice.one_of(with_b0 ? base64 : base64.substr(0, 32))};
    for (int left = std::array{84, 20, 4}[dice.between(0, 2)]; left > 0; --left) {
        text += dice.one_of(base64);
    }
    text += dice.one_of("AQgw");
    return states == 2 ? text : fmt::format("{}/{}", text, states);
}

/// Narrow ranges over the counts that a soup has, so that the world neither dies nor fills at once.
std::string ranges(Dice& dice, int first, int neighbors, std::string_view dash) {
    std::string text;
    for (int low = first + dice.between(0, neighbors / 8); low <= neighbors;) {
        const int high = std::min(neighbors, low + dice.between(0, neighbors / 10));
        text += fmt::format("{}{}{}{}", text.empty() ? "" : ",", low, dash, high);
        low = high + 2 + dice.between(0, neighbors / 6);
    }
    return text;
}

std::string wide(Dice& dice, bool hrot, int states, int first_birth) {
    const int radius = dice.between(2, 7);
    std::string shape{dice.one_of(hrot ? "MNC2+X*#BDHA3@@" : "MNC")};
    for (int i = 0; shape[0] == '@' && i < radius * (radius + 1); ++i) {
        shape += dice.one_of("0123456789abcdef");
    }
    const int size = parse_rule(fmt::format("R{},C2,S,B,N{}", radius, shape)).neighborhood.size();
    if (hrot) {
        const std::string survival = ranges(dice, 0, size, "-");
        return fmt::format("R{},C{},S{},B{},N{}", radius, states, survival, ranges(dice, first_birth, size, "-"),
                           shape);
    }
    const auto range = [&] {
        const int low = dice.between(size / 8, size / 3);
        return fmt::format("{}..{}", low, low + dice.between(1, size / 3));
    };
    const std::string survival = range();
    const int center = dice.between(0, 1);
    return fmt::format("R{},C{},M{},S{},B{},N{}", radius, states, center, survival, range(), shape);
}

std::string volume(Dice& dice, int states, int first_birth) {
    const int shape = dice.between(0, 5) % 4;
    const int neighbors = std::array{dice.between(6, 26), 6, 8, 12}[shape];
    const std::string survival = ranges(dice, 0, neighbors, "-");
    return fmt::format("{}/{}/{}/{}", survival, ranges(dice, first_birth, neighbors, "-"), states, "MNCE"[shape]);
}

} // namespace

std::string random_rule(Dice& dice, Family family, int states, bool with_b0) {
    const int first_birth = with_b0 ? 0 : 1;
    switch (family) {
    case Family::life_like:
    case Family::isotropic:
        return life_like(dice, family == Family::isotropic, states, first_birth);
    case Family::map:
        return map(dice, states, with_b0);
    case Family::larger_than_life:
    case Family::hrot:
        return wide(dice, family == Family::hrot, states, first_birth);
    case Family::volume:
        break;
    }
    return volume(dice, states, first_birth);
}

std::string twisted_grid(int kind, int width, int height, int shift) {
    const std::array<std::string, twisted_kinds> grids{
        fmt::format(":T{}{:+},{}", width, shift, height),
        fmt::format(":T{},{}{:+}", width, height, shift),
        fmt::format(":K{}*,{}", width, height),
        fmt::format(":K{},{}*", width, height),
        fmt::format(":K{}*+1,{}", width + width % 2, height),
        fmt::format(":K{},{}*+1", width, height + height % 2),
        fmt::format(":C{},{}", width, height),
        fmt::format(":S{}", width),
    };
    return grids.at(kind);
}

} // namespace chromalife::test
