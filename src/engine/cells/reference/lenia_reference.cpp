#include "engine/cells/reference/lenia_reference.hpp"

#include "core/world/levels.hpp"
#include "core/world/stencils.hpp"

namespace chromalife {

LeniaReference::LeniaReference(const World& world) : PlainEngine(world), topology_(world.topology()) {
    adopt_rules();
    sow();
}

void LeniaReference::sow() {
    for (int index = 0; index < channel_count; ++index) {
        Channel& channel = channels_[index];
        fill_with_soup(world(), index, grid_, channel.states);
        for (std::size_t i = 0; i < channel.trails.size(); ++i) {
            channel.trails[i] = brightness(channel.states[i]);
        }
    }
}

void LeniaReference::adopt_rules() {
    topology_ = world().topology();
    kernels_ = kernel_tables(world().rules);
}

void LeniaReference::advance(std::int64_t generations) {
    for (std::int64_t i = 0; i < generations; ++i) {
        begin_generation();
        for (int index = 0; index < channel_count; ++index) {
            for_each_cell(grid_, [&](Point cell) { step(index, cell); });
        }
        rain();
    }
}

std::int32_t LeniaReference::weighted_sum(const KernelTable& kernel, Point cell) const {
    const std::vector<std::uint8_t>& levels = channels_[kernel.source].previous;
    std::int32_t sum = 0;
    for (int y = -kernel.radius; y <= kernel.radius; ++y) {
        for (int x = -kernel.radius; x <= kernel.radius; ++x) {
            const Point place{cell.x + x, cell.y + y};
            if (const std::optional<Point> seen = grid_.contains(place) ? place : topology_.cell_at(place)) {
                const int times = (x == 0 ? 2 : 1) * (y == 0 ? 2 : 1);
                sum += times * kernel.weight(std::abs(x), std::abs(y)) * levels[grid_.offset_of(*seen)];
            }
        }
    }
    return sum;
}

void LeniaReference::step(int index, Point cell) {
    std::int32_t change = 0;
    for (const KernelTable& kernel : kernels_) {
        change += kernel.target == index ? kernel.change(weighted_sum(kernel, cell)) : 0;
    }
    Channel& channel = channels_[index];
    const Index i = grid_.offset_of(cell);
    const Mask* const mask = world().stencils.mask.get();
    channel.states[i] = mask == nullptr || mask->is_open(cell) ? next_level(channel.previous[i], change) : 0;
    if (world().trail == TrailMode::state || (world().has_trails() && channel.states[i] != channel.previous[i])) {
        channel.trails[i] = std::max(brightness(channel.states[i]), channel.trails[i] - world().v0);
    }
}

void LeniaReference::rain() {
    for_each_splash_of_levels(world(), generation(), [&](const Splash& splash, std::uint8_t level) {
        Channel& channel = channels_[splash.channel];
        for_each_wet_cell(splash, [&](Point cell) {
            const Index i = grid_.offset_of(cell);
            channel.states[i] = std::max(channel.states[i], level);
            if (world().has_trails()) {
                channel.trails[i] = std::max(channel.trails[i], brightness(level));
            }
        });
    });
}

} // namespace chromalife
