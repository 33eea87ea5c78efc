#include "engine/cells/reference/reference_engine.hpp"

#include "core/world/stencils.hpp"

namespace chromalife {

ReferenceEngine::ReferenceEngine(const World& world)
    : Engine(world), grid_(whole(world.size)), topology_(world.topology()) {
    offers_.trails = this;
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
        const std::uint8_t sown = sown_state(world(), index);
        for_each_cell(grid_, [&](Point cell) { channel.states[grid_.offset_of(cell)] = soup.alive(cell) ? sown : 0; });
        const StateCode code(world().rules[index]);
        for (std::size_t i = 0; i < channel.trails.size(); ++i) {
            channel.trails[i] = placed_trail(world(), code, channel.states[i]);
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
        for (Channel& channel : channels_) {
            std::swap(channel.states, channel.previous);
        }
        for (int channel = 0; channel < channel_count; ++channel) {
            step(channel);
        }
        count_generations(1);
        if (world().has_levels()) {
            apply_mask();
            update_trails();
            rain();
        } else {
            rain();
            apply_mask();
            update_trails();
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
    judges_[channel].begin(world(), generation());
    for_each_cell(grid_, [&](Point cell) {
        channels_[channel].states[grid_.offset_of(cell)] = judges_[channel].next_state(cell, previous_state);
    });
}

void ReferenceEngine::rain() {
    for_each_sown_splash(world(), generation(), [&](const Splash& splash, std::uint8_t sown) {
        Channel& channel = channels_[splash.channel];
        for_each_wet_cell(splash, [&](Point cell) {
            const Index i = grid_.offset_of(cell);
            channel.states[i] = rained_on(world(), channel.states[i], sown);
            if (world().has_levels() && world().has_trails()) {
                channel.trails[i] = std::max(channel.trails[i], brightness(sown, world().full_level()));
            }
        });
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

void ReferenceEngine::update_trails() {
    for (int index = 0; index < channel_count; ++index) {
        Channel& channel = channels_[index];
        const StateCode code(world().rules[index]);
        for (std::size_t i = 0; i < channel.trails.size(); ++i) {
            channel.trails[i] =
                model::next_trail(world(), code, channel.trails[i], channel.previous[i], channel.states[i]);
        }
    }
}

void ReferenceEngine::read_cells(int channel, const Box& box, std::span<std::uint8_t> states) {
    copy_box(box, channels_[channel].states.data(), grid_, states.data(), box);
}

void ReferenceEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    copy_box(box, states.data(), box, channels_[channel].states.data(), grid_);
}

void ReferenceEngine::get_trails(int channel, const Box& box, std::span<float> trails) {
    copy_box(box, channels_[channel].trails.data(), grid_, trails.data(), box);
}

void ReferenceEngine::put_trails(int channel, const Box& box, std::span<const float> trails) {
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
