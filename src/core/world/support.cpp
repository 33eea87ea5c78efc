#include "core/world/support.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

using enum Way;

struct WayNames {
    std::string_view heading;
    std::string_view subject;
    std::string_view advice;
};

/// In the order of Way.
constexpr auto way_names = std::to_array<WayNames>({
    {"`klein`, a shift", "twisted or shifted edges are", "use --edges wrap or dead"},
    {"`cross`, `sphere`", "a cross-surface or a sphere is", "use --edges wrap or dead"},
    {"An infinite side", "an infinite world is", "use --edges wrap or dead"},
    {"`--mask`, `--emit`, `--map`", "--mask, --emit and --map are", "use a 2D rule, and --edges wrap or dead"},
    {"`--keep-trails view`", "--keep-trails view is", "use --trail off for a world that does not fit"},
    {"`chromalife-mpi`", "spreading over processes is", "use --edges wrap or dead, or 'chromalife run'"},
    {"`hashlife`", "the hashlife engine is", "use --engine gpu or cpu"},
    {"`textbook`", "the textbook engine is", "use --engine gpu"},
    {"`gpu` without OpenGL 4.3", "without compute shaders (OpenGL 4.3), the gpu engine is", "use --engine cpu"},
});

struct Limit {
    Way way;
    /// For a limit that would otherwise seem arbitrary.
    std::string_view reason{};
    /// In place of the way's own.
    std::string_view advice{};
};

/// Something about a world, and the ways that it rules out. It has one of the two tests.
struct Trait {
    std::string_view name;
    bool (*is_of_rule)(const Rule& rule, int channel);
    bool (*is_of_world)(const World& world);
    std::vector<Limit> limits;
    bool is_of_edges = false;
};

/// A refusal names the first that applies, so the most telling come first.
const std::vector<Trait>& traits() {
    static const std::vector<Trait> all{
        {"rule programs", [](const Rule& rule, int) { return rule.is_program(); }, nullptr, {{hashlife}, {textbook}}},
        {"programs that may fill empty space",
         [](const Rule& rule, int) { return rule.is_program() && rule.births_from_nothing(); },
         nullptr,
         {{infinite_edges}, {hashlife}, {textbook}}},
        {"Lenia",
         [](const Rule& rule, int) { return rule.family() == RuleFamily::lenia; },
         nullptr,
         {{hashlife}, {textbook}, {fragment_shaders}}},
        {"3D rules",
         [](const Rule& rule, int) { return rule.dimensions() == 3; },
         nullptr,
         {{seam},
          {pinched_corners},
          {infinite_edges},
          {stencils},
          {trails_in_view, "a view of a volume shows all of it"},
          {hashlife},
          {textbook},
          {fragment_shaders}}},
        {"rules that count another channel",
         [](const Rule& rule, int channel) { return rule.reads_beyond(channel); },
         nullptr,
         {{hashlife}, {textbook}}},
        {"MNCA",
         [](const Rule& rule, int) { return rule.family() == RuleFamily::mnca; },
         nullptr,
         {{textbook}, {fragment_shaders}}},
        {"wide rules",
         [](const Rule& rule, int) { return rule.family() == RuleFamily::wide; },
         nullptr,
         {{fragment_shaders}}},
        {"History and Super", [](const Rule& rule, int) { return rule.has_marks(); }, nullptr, {{textbook}}},
        {"rule tables", [](const Rule& rule, int) { return rule.is_table(); }, nullptr, {{textbook}}},
        {"a radius over 1",
         [](const Rule& rule, int) { return rule.radius() > 1; },
         nullptr,
         {{pinched_corners, "its corners are joined only one cell out", "use --edges klein, wrap or dead"},
          {hashlife},
          {textbook}}},
        {"other rules than two-state B/S",
         [](const Rule& rule, int) { return rule.family() != RuleFamily::life_like || rule.states > 2; },
         nullptr,
         {{textbook}}},
        {"rules with B0",
         [](const Rule& rule, int) { return rule.births_from_nothing(); },
         nullptr,
         {{infinite_edges, "empty space comes alive"}, {hashlife}}},
        {"twisted or shifted edges",
         nullptr,
         [](const World& world) { return world.edges.is_twisted(); },
         {{processes}, {hashlife}, {textbook}},
         true},
        {"an infinite side",
         nullptr,
         [](const World& world) { return world.is_unbounded(); },
         {{stencils, {}, "use --edges wrap or dead"},
          {processes},
          {textbook, {}, "use --engine gpu, cpu or reference, or give a pattern --edges wrap"}},
         true},
        {"a bounded side",
         nullptr,
         [](const World& world) { return !world.topology().x.is_infinite || !world.topology().y.is_infinite; },
         {{hashlife, {}, "add --edges infinite, or use --engine gpu or cpu"}},
         true},
        {"rain", nullptr, [](const World& world) { return world.rain > 0; }, {{hashlife, "it jumps over generations"}}},
    };
    return all;
}

struct Conflict {
    const Trait* trait;
    const Limit* limit;
    /// The first that has the trait, if it is a rule's.
    const Rule* rule;
};

std::optional<Conflict> find_conflict(const World& world, Way way) {
    for (const Trait& trait : traits()) {
        const auto limit = std::ranges::find(trait.limits, way, &Limit::way);
        if (limit == trait.limits.end()) {
            continue;
        }
        if (trait.is_of_world != nullptr && trait.is_of_world(world)) {
            return Conflict{&trait, &*limit, nullptr};
        }
        for (int channel = 0; trait.is_of_rule != nullptr && channel < channel_count; ++channel) {
            if (trait.is_of_rule(world.rules[channel], channel)) {
                return Conflict{&trait, &*limit, &world.rules[channel]};
            }
        }
    }
    return std::nullopt;
}

} // namespace

bool suits(const World& world, Way way) {
    return !find_conflict(world, way);
}

std::string why_not(const World& world, Way way) {
    const std::optional<Conflict> conflict = find_conflict(world, way);
    if (!conflict) {
        return "";
    }
    const auto [trait, limit, rule] = *conflict;
    const WayNames& names = way_names.at(static_cast<std::size_t>(way));
    std::string text = fmt::format("{} not for {}", names.subject, trait->name);
    // The whole of a rule of Lenia would bury the message.
    text += rule != nullptr && rule->family() != RuleFamily::lenia ? fmt::format(" ({})", to_string(*rule)) : "";
    text += trait->is_of_edges ? fmt::format(" (--edges {})", to_string(world.edges)) : "";
    text += limit->reason.empty() ? "" : fmt::format(", since {}", limit->reason);
    return text + fmt::format("; {}", limit->advice.empty() ? names.advice : limit->advice);
}

void check_suits(const World& world, Way way) {
    if (const std::string reason = why_not(world, way); !reason.empty()) {
        throw InputError(reason);
    }
}

std::string support_table() {
    std::string headings = "| A world with |";
    std::string line = "|---|";
    for (const WayNames& names : way_names) {
        headings += fmt::format(" {} |", names.heading);
        line += "---|";
    }
    std::string table = fmt::format("{}\n{}\n", headings, line);
    for (const Trait& trait : traits()) {
        table += fmt::format("| {} |", trait.name);
        for (std::size_t way = 0; way < way_names.size(); ++way) {
            table += std::ranges::count(trait.limits, static_cast<Way>(way), &Limit::way) > 0 ? " no |" : " |";
        }
        table += '\n';
    }
    return table;
}

} // namespace chromalife
