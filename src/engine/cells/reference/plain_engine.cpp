#include "engine/cells/reference/plain_engine.hpp"

namespace chromalife {

PlainEngine::PlainEngine(const World& world) : Engine(world), grid_(whole(world.size)) {
    for (Channel& channel : channels_) {
        channel.states.resize(world.size.cells());
        channel.previous.resize(world.size.cells());
        channel.trails.resize(world.has_trails() ? world.size.cells() : 0);
    }
}

double PlainEngine::bytes_needed(const World& world) {
    return static_cast<double>(world.size.cells()) * channel_count * (world.has_trails() ? 6 : 2);
}

void PlainEngine::begin_generation() {
    count_generations(1);
    for (Channel& channel : channels_) {
        std::swap(channel.states, channel.previous);
    }
}

void PlainEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    copy_box(box, channels_[channel].states.data(), grid_, states.data(), box);
}

void PlainEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    copy_box(box, states.data(), box, channels_[channel].states.data(), grid_);
}

void PlainEngine::read_trails(int channel, const Box& box, std::span<float> trails) {
    copy_box(box, channels_[channel].trails.data(), grid_, trails.data(), box);
}

void PlainEngine::replace_trails(int channel, const Box& box, std::span<const float> trails) {
    copy_box(box, trails.data(), box, channels_[channel].trails.data(), grid_);
}

Population PlainEngine::population() {
    Population population{};
    for (int index = 0; index < channel_count; ++index) {
        population[index] = grid_.size.cells() - std::ranges::count(channels_[index].states, 0);
    }
    return population;
}

} // namespace chromalife
