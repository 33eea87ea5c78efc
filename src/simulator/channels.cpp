#include "simulator/channels.hpp"

namespace chromalife {
namespace {

bool have_same_cells(Engine& engine, int a, int b) {
    return std::ranges::all_of(chunks(whole(engine.world().size)), [&](const Box& box) {
        std::vector<std::uint8_t> first(box.size.cells());
        std::vector<std::uint8_t> second(box.size.cells());
        engine.read_cells(a, box, first);
        engine.read_cells(b, box, second);
        return first == second;
    });
}

} // namespace

std::optional<int> only_distinct_channel(Engine& engine) {
    const World& world = engine.world();
    if (world.rain > 0) {
        return std::nullopt;
    }
    const Population population = engine.population();
    std::optional<int> found;
    for (int channel = 0; channel < channel_count; ++channel) {
        if (population[channel] == 0 && !world.rules[channel].births_from_nothing()) {
            continue;
        }
        if (found && (world.rules[channel] != world.rules[*found] || !have_same_cells(engine, channel, *found))) {
            return std::nullopt;
        }
        found = found.value_or(channel);
    }
    return found.value_or(0);
}

} // namespace chromalife
