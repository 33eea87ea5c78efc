#include "engine/engine.hpp"

#include "core/base/bytes.hpp"
#include "core/world/levels.hpp"
#include "core/world/support.hpp"

#include <stdexcept>
#include <tuple>
#include <utility>

namespace chromalife {

bool Engine::can_become(const World& world) const {
    // How to keep the trails then has to be chosen anew.
    const bool loses_view = !suits(world, Way::trails_in_view) && suits(world_, Way::trails_in_view);
    const auto storage = [](const Rule& rule) {
        return std::tuple(rule.states, rule.is_table(), rule.has_marks(), rule.has_levels());
    };
    return world.size == world_.size && world.dimensions() == world_.dimensions() &&
           world.has_trails() == world_.has_trails() && !(loses_view && world.has_trails()) &&
           (world.edges == world_.edges || (!world.is_unbounded() && !world_.is_unbounded())) &&
           std::ranges::equal(world.rules, world_.rules, {}, storage, storage);
}

void Engine::restart(const World& world) {
    change(world);
    generation_ = 0;
    ++revision_;
    sow();
}

void Engine::change(const World& world) {
    if (!can_become(world)) {
        throw std::logic_error("this change needs a new engine");
    }
    const bool has_new_rules = world.rules != world_.rules || world.edges != world_.edges;
    const auto rates = [](const World& one) {
        return std::tuple(one.trail, one.v1, one.v0, one.rain, one.symmetry, one.stencils);
    };
    // Engines keep nothing that depends on the soup or the seed.
    if (!has_new_rules && rates(world) == rates(world_)) {
        world_ = world;
        return;
    }
    complete_trails(); // Generations already made keep the old rates.
    World previous = std::exchange(world_, world);
    try {
        if (has_new_rules) {
            adopt_rules();
        }
    } catch (...) {
        world_ = std::move(previous);
        adopt_rules();
        throw;
    }
    adopt_rates();
}

std::string Engine::read_halo(Layers layers) {
    const Box box = in_layers(whole(world_.size), layers, world_.dimensions());
    std::vector<std::uint8_t> states(box.size.cells());
    std::string bytes;
    for (int channel = 0; channel < channel_count; ++channel) {
        read_cells(channel, box, states);
        bytes += bytes_of<std::uint8_t>(states);
    }
    return bytes;
}

void Engine::write_halo(Layers layers, std::string_view bytes) {
    const Box box = in_layers(whole(world_.size), layers, world_.dimensions());
    std::vector<std::uint8_t> states(box.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        take_bytes(bytes, std::span(states));
        write_cells(channel, box, states);
    }
}

CellTree Engine::read_tree(int channel) {
    CellTreeBuilder builder;
    std::vector<std::uint8_t> states;
    for (const Box& box : chunks(bounds())) {
        states.resize(box.size.cells());
        read_cells(channel, box, states);
        builder.add(box, states);
    }
    return builder.finish();
}

void Engine::place_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    write_cells(channel, box, states);
    if (world_.has_trails()) {
        const StateCode code(world_.rules[channel]);
        std::vector<float> trails(states.size());
        std::ranges::transform(states, trails.begin(),
                               [&](std::uint8_t state) { return placed_trail(world_, code, state); });
        write_trails(channel, box, trails);
    }
}

} // namespace chromalife
