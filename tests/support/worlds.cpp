#include "support/worlds.hpp"

#include "core/base/text.hpp"

namespace chromalife::test {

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
            engine.place_cells(channel, {cell, {1, 1}}, std::array<std::uint8_t, 1>{1});
        }
        ++at.x;
        if (symbol == '$') {
            at = {origin.x, at.y + 1, at.z};
        } else if (symbol == '/') {
            at = {origin.x, origin.y, at.z + 1};
        }
    }
}

} // namespace chromalife::test
