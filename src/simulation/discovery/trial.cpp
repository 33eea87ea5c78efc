#include "simulation/discovery/trial.hpp"

#include "engine/registry/registry.hpp"

#include <cmath>
#include <memory>
#include <numeric>

namespace chromalife::discovery {
namespace {

constexpr int squares_a_side = 6;
constexpr double least_cover = 0.003;

/// From 0 for a cell that is dead or dying, to 1.
using Life = std::vector<float>;

Life life_in(Engine& engine, int channel) {
    std::vector<std::uint8_t> states(engine.world().size.cells());
    engine.read_cells(channel, whole(engine.world().size), states);
    Life life(states.size());
    std::ranges::transform(states, life.begin(), [&world = engine.world(), channel](int state) {
        const Rule& rule = world.rules[channel];
        return rule.has_levels() || rule.is_program() ? static_cast<float>(state) / static_cast<float>(rule.states - 1)
                                                      : (state == 1 ? 1.0F : 0.0F);
    });
    return life;
}

double mean_of(const Life& life) {
    return std::reduce(life.begin(), life.end(), 0.0) / static_cast<double>(life.size());
}

double mean_change(const Life& one, const Life& other) {
    const auto distance = [](float a, float b) { return std::abs(a - b); };
    return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0, std::plus{}, distance) /
           static_cast<double>(one.size());
}

/// The mean distance of a square's density from the whole world's.
double unevenness(const Life& life, Size size) {
    const Index side = size.width / squares_a_side;
    Life squares(std::size_t{squares_a_side} * squares_a_side);
    for_each_cell(whole(size), [&](Point cell) {
        squares[cell.y / side * squares_a_side + cell.x / side] +=
            life[whole(size).offset_of(cell)] / static_cast<float>(side * side);
    });
    return mean_change(squares, Life(squares.size(), static_cast<float>(mean_of(life))));
}

World trial_world(const World& world) {
    const Index radii = world.has_levels() ? 2 : 3;
    const Index side = squares_a_side * std::clamp<Index>(radii * world.radius(), 16, 64);
    const bool has_soup = world.soup.density > 0 && world.soup.kind != Soup::Kind::center;
    return {.size = {side, side},
            .rules = world.rules,
            .trail = TrailMode::off,
            .seed = world.seed,
            .soup = has_soup ? world.soup : Soup{}};
}

std::unique_ptr<Engine> trial_engine(const World& world) {
    auto engine = EngineRegistry(host_backends()).make_engine(world, {.kind = EngineKind::cpu, .threads = 1});
    // As in a scene, a program's soup has all of its states.
    const Box all = whole(world.size);
    std::vector<std::uint8_t> states(all.size.cells());
    for (int channel = 0; channel < channel_count; ++channel) {
        if (const Rule& rule = world.rules[channel]; rule.has_own_states()) {
            engine->read_cells(channel, all, states);
            for_each_cell(all, [&](Point cell) {
                std::uint8_t& state = states[all.offset_of(cell)];
                state = state == 0 ? 0 : drawn_state(world.seed, channel, cell, rule.states);
            });
            engine->write_cells(channel, all, states);
        }
    }
    return engine;
}

/// Measures the first `channels` channels over the next twelve generations.
Trial observe(Engine& engine, int channels) {
    const auto after = [&](int generations) {
        engine.advance(generations);
        std::vector<Life> lives;
        while (std::ssize(lives) < channels) {
            lives.push_back(life_in(engine, static_cast<int>(lives.size())));
        }
        return lives;
    };
    const std::vector<Life> first = after(0);
    const std::vector<Life> second = after(1);
    const std::vector<Life> last = after(11);
    Trial trial;
    trial.is_of_program = engine.world().has_programs();
    for (int channel = 0; channel < channels; ++channel) {
        const double alive = mean_of(first[channel]);
        const double cover = std::min(alive, 1 - alive);
        // A cell that has moved counts twice in the change: where it left, and where it arrived.
        const auto share = [&](double change) { return cover > 0 ? std::min(1.0, change / (2 * cover)) : 0; };
        trial.cover += cover / channels;
        trial.motion += share(mean_change(first[channel], last[channel])) / channels;
        trial.flicker += share(mean_change(first[channel], second[channel])) / channels;
        trial.patchiness += share(unevenness(first[channel], engine.world().size)) / channels;
    }
    return trial;
}

} // namespace

Fate Trial::fate() const {
    if (cover < least_cover) {
        return Fate::dies;
    }
    if (is_of_program) {
        return motion + patchiness < 0.01 ? Fate::freezes : Fate::lively;
    }
    if (motion < 0.1) {
        return Fate::freezes;
    }
    return patchiness < 0.13 ? Fate::noise : Fate::lively;
}

double Trial::score() const {
    // A few specks are as patchy as can be, and dull.
    const double fullness = std::min(1.0, cover / 0.05);
    return fate() == Fate::lively ? fullness * patchiness * std::sqrt(motion) * (1.1 - flicker) : 0;
}

Trial run_trial(const World& world) {
    const std::unique_ptr<Engine> engine = trial_engine(trial_world(world));
    // A rule with levels is slow, and spends nothing on an empty channel. Where all run alike, one will tell.
    const int channels = world.has_levels() && world.has_one_rule() && !world.is_coupled() ? 1 : channel_count;
    const Box all = whole(engine->world().size);
    for (int channel = channels; channel < channel_count; ++channel) {
        engine->write_cells(channel, all, std::vector<std::uint8_t>(all.size.cells()));
    }
    // Most rules have died or filled the world by the first look.
    engine->advance(80);
    if (const Trial early = observe(*engine, channels); early.fate() == Fate::dies || early.patchiness < 0.06) {
        return early;
    }
    engine->advance(300 - engine->generation());
    return observe(*engine, channels);
}

} // namespace chromalife::discovery
