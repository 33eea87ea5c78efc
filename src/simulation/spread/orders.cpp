#include "simulation/spread/orders.hpp"

#include "formats/scene_file.hpp"
#include "simulation/scene/stencil_fitting.hpp"
#include "simulation/simulator/options.hpp"

namespace chromalife::spread {

WorldParameters numbers_of(const World& world) {
    return {world.trail, world.v1, world.v0, world.seed, world.soup, world.rain, world.symmetry};
}

World with_numbers(World world, const WorldParameters& numbers) {
    const auto& [trail, v1, v0, seed, soup, rain, symmetry] = numbers;
    std::tie(world.trail, world.v1, world.v0, world.seed, world.soup, world.rain, world.symmetry) =
        std::tie(trail, v1, v0, seed, soup, rain, symmetry);
    return world;
}

std::string text_of(const World& world) {
    return io::write_scene({world, {}}, {}, {}, {});
}

World world_from(std::string_view text) {
    const io::SceneFile scene = io::read_scene(io::TextFile("the world", std::string(text)), {});
    World world = io::world_of(scene);
    world.stencils = fit_stencils(scene.stencils, world);
    return world;
}

std::string text_of(const EngineOptions& options) {
    std::string text;
    for (const EngineOption& option : engine_option_table()) {
        text += option.print(options) + '\n';
    }
    return text;
}

void take_options(std::string_view& text, EngineOptions& options) {
    for (const EngineOption& option : engine_option_table()) {
        if (const std::string_view value = io::take_line(text); !value.empty()) {
            option.parse(options, value);
        }
    }
}

} // namespace chromalife::spread
