#include "core/programs/program.hpp"
#include "core/rules/hensel.hpp"
#include "core/rules/lenia.hpp"
#include "core/rules/mnca.hpp"
#include "core/rules/rule_notations.hpp"
#include "core/rules/rule_tree.hpp"

#include <fmt/format.h>

namespace chromalife {
namespace {

std::string digits(const Counts& counts) {
    std::string text;
    for (int count = 0; count <= 8; ++count) {
        text += counts.contains(count) ? std::to_string(count) : "";
    }
    return text;
}

/// "2,4,5,7-9": ranges of three or more are joined by `dash`.
std::string list(const Counts& counts, std::string_view dash) {
    std::string text;
    for (const auto [low, high] : counts.ranges()) {
        text += fmt::format("{}{}", text.empty() ? "" : ",", low);
        if (high > low) {
            text += fmt::format("{}{}", high == low + 1 ? "," : dash, high);
        }
    }
    return text;
}

/// The births or survivals of a table in Hensel's notation, if they look the same from every side.
std::optional<std::string> isotropic(const BlockTable& table, unsigned center) {
    std::string text;
    for (int count = 0; count <= 8; ++count) {
        std::string present;
        std::string absent;
        bool any = false;
        for (const auto& [letter, blocks] : arrangements(count)) {
            const bool lives = table[blocks.front() | center];
            if (std::ranges::any_of(blocks, [&](unsigned block) { return table[block | center] != lives; })) {
                return std::nullopt;
            }
            (lives ? present : absent) += letter;
            any = any || lives;
        }
        if (any) {
            text += std::to_string(count);
        }
        if (any && !absent.empty()) {
            text += absent.size() + 1 < present.size() ? "-" + absent : present;
        }
    }
    return text;
}

std::string life_like(const std::string& birth, const std::string& survival, int states) {
    return states == 2 ? fmt::format("B{}/S{}", birth, survival) : fmt::format("{}/{}/{}", survival, birth, states);
}

std::string table_rule(const BlockTable& table, int states) {
    const auto birth = isotropic(table, 0);
    const auto survival = isotropic(table, block_center);
    if (birth && survival) {
        return life_like(*birth, *survival, states);
    }
    std::string text = "MAP";
    for (std::size_t first = 0; first < table.size(); first += 6) {
        std::size_t digit = 0;
        for (std::size_t bit = first; bit < first + 6; ++bit) {
            digit = 2 * digit + (bit < table.size() && table[bit] ? 1 : 0);
        }
        text += base64_digits[digit];
    }
    return states == 2 ? text : fmt::format("{}/{}", text, states);
}

std::string wide_rule(const Rule& rule) {
    const std::string shape =
        fmt::format("N{}{}", shape_letter(rule.neighborhood.shape), mask_digits(rule.neighborhood));
    if (is_spelled_with_middle(rule)) {
        const CountRange birth = rule.counts().birth.ranges().front();
        const CountRange survival =
            rule.counts().survival.ranges().empty() ? CountRange{-1, -1} : rule.counts().survival.ranges()[0];
        return fmt::format("R{},C{},M1,S{}..{},B{}..{},{}", rule.radius(), rule.states == 2 ? 0 : rule.states,
                           survival.low + 1, survival.high + 1, birth.low, birth.high, shape);
    }
    return fmt::format("R{},C{},S{},B{}{}", rule.radius(), rule.states, list(rule.counts().survival, "-"),
                       list(rule.counts().birth, "-"), shape == "NM" ? "" : "," + shape);
}

std::string volume_rule(const Rule& rule) {
    const auto shape = static_cast<std::size_t>(rule.neighborhood.shape) - static_cast<std::size_t>(Shape::cube);
    if (rule.states == 2) {
        return fmt::format("3D{}/{}{}", list(rule.counts().survival, ".."), list(rule.counts().birth, ".."),
                           std::array{"", "F", "C", "E"}.at(shape));
    }
    return fmt::format("{}/{}/{}/{}", list(rule.counts().survival, "-"), list(rule.counts().birth, "-"), rule.states,
                       std::array{"M", "N", "C", "E"}.at(shape));
}

std::string life_like_rule(const Rule& rule) {
    const std::string text = life_like(digits(rule.counts().birth), digits(rule.counts().survival), rule.states);
    const Shape shape = rule.neighborhood.shape;
    return shape == Shape::box ? text : text + (shape == Shape::diamond ? 'V' : 'H');
}

} // namespace

bool is_spelled_with_middle(const Rule& rule) {
    // Every Golly since 3.0 reads Larger than Life, so HROT is kept for what only it can say.
    return rule.family() == RuleFamily::wide && rule.counts().birth.ranges().size() == 1 &&
           rule.counts().survival.ranges().size() <= 1;
}

std::string to_string(const Rule& rule) {
    switch (rule.family()) {
    case RuleFamily::life_like:
        return life_like_rule(rule);
    case RuleFamily::non_totalistic:
        return table_rule(*rule.as<BlockTable>(), rule.states);
    case RuleFamily::wide:
        return wide_rule(rule);
    case RuleFamily::volume:
        return volume_rule(rule);
    case RuleFamily::mnca:
        return to_string(*rule.as<Mnca>());
    case RuleFamily::tree:
        return rule.table()->name;
    case RuleFamily::lenia:
        return to_string(*rule.as<Lenia>());
    case RuleFamily::program:
        return rule.as<RuleProgram>()->name;
    }
    unknown_family();
}

std::string text_of(const Rule& rule) {
    return rule.is_program() ? rule.as<RuleProgram>()->text : to_string(rule);
}

} // namespace chromalife
