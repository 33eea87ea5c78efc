#include "support/worlds.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <bit>

namespace chromalife::test {
namespace {

template <typename Value, typename Bits>
std::string compare(std::string_view what, int channel, Size size, const std::vector<Value>& actual,
                    const std::vector<Value>& expected, Bits bits) {
    const auto [got, wanted] = std::ranges::mismatch(actual, expected, {}, bits, bits);
    if (got == actual.end()) {
        return "";
    }
    const Index at = got - actual.begin();
    return fmt::format("{} {} at {},{},{} is {}, not {}", channel_names[channel], what, at % size.width,
                       at / size.width % size.height, at / size.width / size.height, *got, *wanted);
}

} // namespace

Settings settings_of(std::string_view text) {
    SettingsBuilder builder;
    builder.set("seed", "1");
    for (const std::string_view pair : split(text, ' ')) {
        if (!pair.empty()) {
            builder.set(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
        }
    }
    return builder.resolve();
}

World world_of(std::string_view text) {
    return settings_of(text).world;
}

std::vector<std::uint8_t> cells_of(Engine& engine, int channel) {
    std::vector<std::uint8_t> states(engine.world().size.cells());
    engine.read_cells(channel, whole(engine.world().size), states);
    return states;
}

std::vector<float> trails_of(Engine& engine, int channel) {
    std::vector<float> trails(engine.world().size.cells());
    engine.read_trails(channel, whole(engine.world().size), trails);
    return trails;
}

std::vector<Point> live_cells(Engine& engine, int channel) {
    const Box grid = whole(engine.world().size);
    const std::vector<std::uint8_t> states = cells_of(engine, channel);
    std::vector<Point> cells;
    for_each_cell(grid, [&](Point cell) {
        if (states[grid.offset_of(cell)] == 1) {
            cells.push_back(cell);
        }
    });
    return cells;
}

void sketch(Engine& engine, int channel, Point origin, std::string_view cells) {
    const Size size = engine.world().size;
    Point at = origin;
    for (const char symbol : cells) {
        if (symbol == 'o') {
            const Point cell{wrapped(at.x, size.width), wrapped(at.y, size.height), wrapped(at.z, size.depth)};
            place_cells(engine, channel, {cell, {1, 1}}, std::array<std::uint8_t, 1>{1});
        }
        ++at.x;
        if (symbol == '$') {
            at = {origin.x, at.y + 1, at.z};
        } else if (symbol == '/') {
            at = {origin.x, origin.y, at.z + 1};
        }
    }
}

std::string first_difference(Engine& actual, Engine& expected) {
    const World& world = expected.world();
    if (actual.world().size != world.size || actual.generation() != expected.generation()) {
        return "the size or the generation differs";
    }
    std::string difference;
    for (int channel = 0; channel < channel_count && difference.empty(); ++channel) {
        difference = compare("cell", channel, world.size, cells_of(actual, channel), cells_of(expected, channel),
                             std::identity{});
        if (difference.empty() && world.has_trails()) {
            difference = compare("trail", channel, world.size, trails_of(actual, channel), trails_of(expected, channel),
                                 [](float trail) { return std::bit_cast<std::uint32_t>(trail); });
        }
    }
    return difference;
}

} // namespace chromalife::test
