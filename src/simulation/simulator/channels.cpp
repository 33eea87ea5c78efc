#include "simulation/simulator/channels.hpp"

namespace chromalife {
namespace {

bool have_same_cells(Engine& engine, int a, int b) {
    if (engine.unbounded() != nullptr) {
        return engine.read_tree(a) == engine.read_tree(b);
    }
    return std::ranges::all_of(chunks(whole(engine.world().size)), [&](const Box& box) {
        std::vector<std::uint8_t> first(box.size.cells());
        std::vector<std::uint8_t> second(box.size.cells());
        engine.read_cells(a, box, first);
        engine.read_cells(b, box, second);
        return first == second;
    });
}

/// Whether a keyframe brings rain, an edit or a rule for each channel, or one that fills an empty channel.
bool may_come_to_differ(const Scene& scene) {
    if (scene.timeline.script.brings_rain()) {
        return true;
    }
    Settings settings = scene.settings;
    return std::ranges::any_of(scene.timeline.upcoming, [&](const Keyframe& keyframe) {
        settings = after(settings, keyframe);
        const World& world = settings.world;
        return world.is_fed() || !keyframe.edit.is_alike_in_all_channels() ||
               (world.rules != scene.settings.world.rules &&
                (!world.has_one_rule() || world.is_coupled() || world.rules[0].births_from_nothing()));
    });
}

} // namespace

std::optional<int> only_distinct_channel(const Simulator& simulator) {
    Engine& engine = simulator.engine();
    const World& world = engine.world();
    if (world.is_fed() || world.is_coupled() || may_come_to_differ(simulator.scene())) {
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
