#include "engine/reference/reference_engine.hpp"

#include "world/rain.hpp"
#include "world/soup.hpp"

namespace chromalife {

ReferenceEngine::ReferenceEngine(const World& world)
    : Engine(world), grid_(whole(world.size)), topology_(world.topology()) {
    for (Channel& channel : channels_) {
        channel.states.resize(world.size.cells());
        channel.previous.resize(world.size.cells());
        channel.trails.resize(world.has_trails() ? world.size.cells() : 0);
    }
    adopt_rules();
    sow();
}

double ReferenceEngine::bytes_needed(const World& world) {
    return static_cast<double>(world.size.cells()) * channel_count * (world.has_trails() ? 6 : 2);
}

void ReferenceEngine::sow() {
    for (int index = 0; index < channel_count; ++index) {
        Channel& channel = channels_[index];
        const SoupRecipe soup(world(), index);
        for_each_cell(grid_, [&](Point cell) { channel.states[grid_.offset_of(cell)] = soup.alive(cell) ? 1 : 0; });
        for (std::size_t i = 0; i < channel.trails.size(); ++i) {
            channel.trails[i] = channel.states[i] == 1 ? world().v1 : 0;
        }
    }
}

void ReferenceEngine::adopt_rules() {
    topology_ = world().topology();
    for (int index = 0; index < channel_count; ++index) {
        channels_[index].family = world().rules[index].family();
        channels_[index].neighbors = world().rules[index].neighborhood.offsets();
    }
}

void ReferenceEngine::advance(std::int64_t generations) {
    for (std::int64_t i = 0; i < generations; ++i) {
        count_generations(1);
        for (int index = 0; index < channel_count; ++index) {
            step(channels_[index], world().rules[index]);
        }
        rain();
        for (Channel& channel : channels_) {
            update_trails(channel);
        }
    }
}

bool ReferenceEngine::was_alive(const Channel& channel, Point place) const {
    const std::optional<Point> cell = grid_.contains(place) ? place : topology_.cell_at(place);
    return cell && channel.previous[grid_.offset_of(*cell)] == 1;
}

bool ReferenceEngine::favors_life(const Channel& channel, const Rule& rule, Point cell) const {
    switch (channel.family) {
    case RuleFamily::non_totalistic: {
        std::size_t block = 0;
        for_each_cell({{cell.x - 1, cell.y - 1}, {3, 3}},
                      [&](Point other) { block = 2 * block + (was_alive(channel, other) ? 1 : 0); });
        return rule.table->test(block);
    }
    case RuleFamily::life_like:
    case RuleFamily::wide:
    case RuleFamily::volume: {
        int count = 0;
        for (const Point offset : channel.neighbors) {
            count += was_alive(channel, {cell.x + offset.x, cell.y + offset.y, cell.z + offset.z}) ? 1 : 0;
        }
        return (was_alive(channel, cell) ? rule.survival : rule.birth).contains(count);
    }
    }
    unknown_family();
}

void ReferenceEngine::step(Channel& channel, const Rule& rule) const {
    std::swap(channel.states, channel.previous);
    for_each_cell(grid_, [&](Point cell) {
        const int state = channel.previous[grid_.offset_of(cell)];
        int next = state == 0 ? 0 : (state + 1) % rule.states;
        if (state <= 1 && favors_life(channel, rule, cell)) {
            next = 1;
        }
        channel.states[grid_.offset_of(cell)] = static_cast<std::uint8_t>(next);
    });
}

void ReferenceEngine::rain() {
    for_each_splash(world(), generation(), [&](const Splash& splash) {
        for_each_wet_cell(splash, [&](Point cell) { channels_[splash.channel].states[grid_.offset_of(cell)] = 1; });
    });
}

void ReferenceEngine::update_trails(Channel& channel) const {
    for (std::size_t i = 0; i < channel.trails.size(); ++i) {
        const bool alive = channel.states[i] == 1;
        if (world().trail == TrailMode::state || alive != (channel.previous[i] == 1)) {
            channel.trails[i] = std::clamp(channel.trails[i] + (alive ? world().v1 : -world().v0), 0.0F, 1.0F);
        }
    }
}

void ReferenceEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    copy_box(box, channels_[channel].states.data(), grid_, states.data(), box);
}

void ReferenceEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    copy_box(box, states.data(), box, channels_[channel].states.data(), grid_);
}

void ReferenceEngine::read_trails(int channel, const Box& box, std::span<float> trails) {
    copy_box(box, channels_[channel].trails.data(), grid_, trails.data(), box);
}

void ReferenceEngine::replace_trails(int channel, const Box& box, std::span<const float> trails) {
    copy_box(box, trails.data(), box, channels_[channel].trails.data(), grid_);
}

Population ReferenceEngine::population() {
    Population population{};
    for (int index = 0; index < channel_count; ++index) {
        population[index] = grid_.size.cells() - std::ranges::count(channels_[index].states, 0);
    }
    return population;
}

} // namespace chromalife
