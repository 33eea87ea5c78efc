#include "engine/engine.hpp"

#include "core/world/levels.hpp"
#include "engine/unbounded.hpp"

#include <stdexcept>
#include <tuple>
#include <utility>

namespace chromalife {

bool Engine::can_become(const World& world) const {
    const auto storage = [](const Rule& rule) {
        return std::tuple(rule.states, rule.has_own_states(), rule.has_marks(), rule.has_levels());
    };
    return world.size == world_.size && world.dimensions() == world_.dimensions() &&
           world.has_trails() == world_.has_trails() &&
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
        return std::tuple(one.trail, one.v1, one.v0, one.rain, one.symmetry, one.stencils, one.parameters);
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

Box Engine::bounds() {
    return offers_.unbounded != nullptr ? offers_.unbounded->box_of_cells() : whole(world_.size);
}

CellTree Engine::read_tree(int channel) {
    if (offers_.unbounded != nullptr) {
        return offers_.unbounded->tree_of_cells(channel);
    }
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
    if (world_.has_trails() && offers_.trails->place_at_once(channel, box, states)) {
        ++revision_;
        return;
    }
    write_cells(channel, box, states);
    if (world_.has_trails()) {
        const StateCode code(world_.rules[channel]);
        std::vector<float> trails(states.size());
        std::ranges::transform(states, trails.begin(),
                               [&](std::uint8_t state) { return placed_trail(world_, code, state); });
        write_trails(channel, box, trails);
    }
}

void Engine::foresee_look(std::int64_t generation) {
    if (offers_.trails != nullptr) {
        offers_.trails->expect_look(generation);
    }
}

void Engine::complete_trails() {
    if (offers_.trails != nullptr) {
        offers_.trails->catch_up();
    }
}

KeepTrails Engine::kept_trails() const {
    return offers_.trails != nullptr ? offers_.trails->kept() : KeepTrails::all;
}

void Engine::take_in_rebuilt_trails() {
    if (offers_.trails != nullptr) {
        offers_.trails->take_in_rebuilt();
    }
}

InexactTrails Engine::inexact() const {
    return offers_.trails != nullptr ? offers_.trails->inexact() : InexactTrails{};
}

ColorSource Engine::look_at(const Sampling& sampling, TrailWait trail_wait) {
    return (offers_.trails != nullptr ? offers_.trails->colors_for(sampling, trail_wait) : std::nullopt)
        .value_or(ColorSource{this, sampling});
}

} // namespace chromalife
