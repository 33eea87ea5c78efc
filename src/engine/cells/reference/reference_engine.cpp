#include "engine/cells/reference/reference_engine.hpp"

#include "core/world/rain.hpp"
#include "core/world/stencils.hpp"

namespace chromalife {

ReferenceEngine::ReferenceEngine(const World& world) : PlainEngine(world), topology_(world.topology()) {
    adopt_rules();
    sow();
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
        judges_[index] = model::Judge(world().rules, index);
    }
}

void ReferenceEngine::advance(std::int64_t generations) {
    for (std::int64_t i = 0; i < generations; ++i) {
        begin_generation();
        for (int channel = 0; channel < channel_count; ++channel) {
            step(channel);
        }
        rain();
        apply_mask();
        for (int channel = 0; channel < channel_count; ++channel) {
            update_trails(channels_[channel], StateCode(world().rules[channel]));
        }
    }
}

std::uint8_t ReferenceEngine::state_beyond_edge(int channel, const Point& place) const {
    const std::optional<Point> cell = topology_.cell_at(place);
    return cell ? channels_[channel].previous[grid_.offset_of(*cell)] : 0;
}

void ReferenceEngine::step(int channel) {
    const auto previous_state = [&](int index, Point place) {
        return grid_.contains(place) ? channels_[index].previous[grid_.offset_of(place)]
                                     : state_beyond_edge(index, place);
    };
    for_each_cell(grid_, [&](Point cell) {
        channels_[channel].states[grid_.offset_of(cell)] = judges_[channel].next_state(cell, previous_state);
    });
}

void ReferenceEngine::rain() {
    for_each_splash(world(), generation(), [&](const Splash& splash) {
        for_each_wet_cell(splash, [&](Point cell) { channels_[splash.channel].states[grid_.offset_of(cell)] = 1; });
    });
}

void ReferenceEngine::apply_mask() {
    if (const Mask* const mask = world().stencils.mask.get()) {
        for (Channel& channel : channels_) {
            for_each_cell(grid_, [&](Point cell) {
                if (!mask->is_open(cell)) {
                    channel.states[grid_.offset_of(cell)] = 0;
                }
            });
        }
    }
}

void ReferenceEngine::update_trails(Channel& channel, StateCode code) const {
    for (std::size_t i = 0; i < channel.trails.size(); ++i) {
        channel.trails[i] = model::next_trail(world(), channel.trails[i], code.is_alive(channel.previous[i]),
                                              code.is_alive(channel.states[i]));
    }
}

} // namespace chromalife
