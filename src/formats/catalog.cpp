#include "formats/catalog.hpp"

#include "formats/patterns/pattern_readers.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace chromalife::io {
namespace {

using Match = std::function<bool(const Creature&, std::size_t number)>;

std::vector<std::size_t> numbers_matching(const Catalog& catalog, const Match& matches) {
    std::vector<std::size_t> numbers;
    for (std::size_t number = 1; number <= catalog.creatures.size(); ++number) {
        if (matches(catalog.creatures[number - 1], number)) {
            numbers.push_back(number);
        }
    }
    return numbers;
}

std::string title_of(const Creature& creature) {
    return creature.name.empty() ? creature.code : creature.name;
}

[[noreturn]] void refuse_unknown_creature(const Catalog& catalog, std::string_view wanted) {
    std::vector<std::string_view> names(catalog.creatures.size());
    std::ranges::transform(catalog.creatures, names.begin(), &Creature::name);
    const std::optional<std::string_view> near = nearest(wanted, names);
    throw InputError(
        fmt::format("{} has no creature {}; {}", catalog.name, in_quotes(wanted),
                    near ? fmt::format("did you mean {}?", in_quotes(*near)) : "chromalife info lists them"));
}

/// `cells` under a header, read just as it will be when it comes back from a stored scene.
CreatureChannel read_channel(const std::string& name, Size size, const Rule& rule, const std::string& cells) {
    std::string text = fmt::format("x = {}, y = {}, rule = {}\n{}{}\n", size.width, size.height, to_string(rule), cells,
                                   cells.ends_with('!') ? "" : "!");
    const auto file = std::make_shared<const TextFile>(name, text);
    return {std::move(text), read_rle(file, file->text())};
}

} // namespace

const Creature& find_creature(const Catalog& catalog, std::string_view wanted, const Notify& notify) {
    if (wanted.empty() && catalog.creatures.size() > 1) {
        throw InputError(
            fmt::format("{} holds {} creatures; choose one with --creature NAME, as chromalife info lists them",
                        catalog.name, catalog.creatures.size()));
    }
    const std::string lower = lowercase(trimmed(wanted));
    const std::array<Match, 4> ways{
        [&](const Creature& one, std::size_t) { return one.code == wanted || one.name == wanted; },
        [&](const Creature&, std::size_t number) { return std::to_string(number) == lower; },
        [&](const Creature& one, std::size_t) { return lowercase(one.code) == lower || lowercase(one.name) == lower; },
        [&](const Creature& one, std::size_t) { return lowercase(one.name).starts_with(lower); }};
    for (const Match& way : ways) {
        std::vector<std::size_t> numbers = numbers_matching(catalog, way);
        if (numbers.empty()) {
            continue;
        }
        const Creature& first = catalog.creatures[numbers.front() - 1];
        if (const std::size_t all = numbers.size(); all > 1) {
            numbers.resize(std::min<std::size_t>(all, 8));
            notify(fmt::format(
                "{} creatures in {} match {}, and this is the first, {}; --creature also takes their numbers: {}{}",
                all, catalog.name, in_quotes(wanted), in_quotes(title_of(first)), fmt::join(numbers, ", "),
                all > numbers.size() ? ", ..." : ""));
        }
        return first;
    }
    refuse_unknown_creature(catalog, wanted);
}

std::vector<CreatureChannel> channels_of(const Catalog& catalog, const Creature& creature) {
    const std::string title = title_of(creature);
    const std::string name = title.empty() ? catalog.name : fmt::format("{} ({})", catalog.name, in_quotes(title));
    if (!creature.rule) {
        throw InputError(fmt::format("{}: {}", name, creature.problem));
    }
    Size size{0, 0};
    for (const std::string& cells : creature.cells) {
        const Size own = read_channel(name, {0, 0}, *creature.rule, cells).pattern.size;
        size = {std::max(size.width, own.width), std::max(size.height, own.height)};
    }
    std::vector<CreatureChannel> channels;
    for (const std::string& cells : creature.cells) {
        channels.push_back(read_channel(name, size, *creature.rule, cells));
        channels.back().pattern.format = "Lenia JSON";
        channels.back().pattern.title = title;
    }
    return channels;
}

} // namespace chromalife::io
