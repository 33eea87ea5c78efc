#include "app/editor/flashing.hpp"

#include <numeric>

namespace chromalife::editor {

bool flashes(const Simulator& simulator) {
    constexpr Size size{48, 48};
    // WCAG takes a tenth of the full light for a flash, and three of those in a second for too many.
    constexpr double least_swing = 0.1 * 255 * static_cast<double>(size.cells());
    constexpr int generations = 40;
    const World& world = simulator.world();
    if (!world.has_programs() && (world.dimensions() == 3 || world.has_levels() || world.radius() > 16)) {
        return false;
    }
    const auto flashes_from = [&](double density) {
        const World small{.size = size,
                          .rules = world.rules,
                          .trail = TrailMode::off,
                          .seed = 1,
                          .soup = {.density = density},
                          .parameters = world.parameters};
        Simulator trial =
            simulator.beside({small, {.palette = {.shows_states = true}}}, {.kind = EngineKind::cpu, .threads = 1});
        trial.engine_for_editing().set_generation(
            std::min(simulator.replay_end().value_or(simulator.generation()), max_generation - generations));
        // The light at its last turn, and the way that it has gone since.
        double turn = 0;
        int way = 0;
        int swings = 0;
        for (int generation = 0; generation < generations; ++generation, trial.advance(1)) {
            double light = 0;
            trial.take_picture(trial.view(), [&](std::span<const Rgb> row) {
                light = std::transform_reduce(row.begin(), row.end(), light, std::plus{},
                                              [](Rgb color) { return (color[0] + color[1] + color[2]) / 3.0; });
            });
            const int now = light > turn ? 1 : -1;
            if (generation == 0 || now == way || std::abs(light - turn) >= least_swing) {
                swings += generation > 0 && std::exchange(way, now) != now ? 1 : 0;
                turn = light;
            }
        }
        return swings > 8;
    };
    return flashes_from(world.soup.density) || flashes_from(0);
}

} // namespace chromalife::editor
