#include "engine/cells/fragment/feeder.hpp"

#include "core/world/levels.hpp"
#include "core/world/stencils.hpp"

namespace chromalife::fragment {
namespace {

/// Only the strips that rain falls in, or last fell in, are uploaded.
constexpr Index strip_rows = 64;

} // namespace

Feeder::Feeder(const World& world, Passes& passes)
    : world_(world), passes_(passes), groups_(whole({ceil_div(world.size.width, group_cells), world.size.height})),
      marks_("rain", gl::rgba32ui, gl::ivec(groups_.size.width, groups_.size.height, channel_count + 1)) {
    for (int channel = 0; channel < channel_count; ++channel) {
        stepped_[channel] = gl::Texture("stepped cells", gl::rgba32ui, Channel::texels_for(world, channel));
        draws_[channel] = feed_draws(world, channel);
        wet_[channel].resize(groups_.size.cells());
        was_wet_[channel].assign(ceil_div(world.size.height, strip_rows), true);
    }
    upload_mask();
}

void Feeder::upload_mask() {
    mask_ = world_.stencils.mask;
    std::vector<CellGroup> closed(groups_.size.cells());
    if (mask_) {
        for_each_cell(groups_, [&](Point group) {
            std::ranges::transform(mask_->row(group.y)[group.x], closed[groups_.offset_of(group)].begin(),
                                   std::bit_not{});
        });
    }
    marks_.write({0, 0, channel_count}, {glm::ivec2(marks_.size()), 1}, closed.data());
}

void Feeder::begin(std::int64_t generation) {
    if (mask_ != world_.stencils.mask) {
        upload_mask();
    }
    PerChannel<std::vector<bool>> is_wet;
    is_wet.fill(std::vector<bool>(was_wet_[0].size()));
    for_each_sown_splash(world_, generation, [&](const Splash& splash, std::uint8_t /*level*/) {
        const auto [x, y, z] = splash.first;
        wet_[splash.channel][groups_.offset_of({x / group_cells, y})][x / 32 % 4] |= splash.cells;
        is_wet[splash.channel][y / strip_rows] = true;
    });
    for (int channel = 0; channel < channel_count; ++channel) {
        for (Index strip = 0; strip < std::ssize(is_wet[channel]); ++strip) {
            if (is_wet[channel][strip] || was_wet_[channel][strip]) {
                const Box area = intersection(groups_, {{0, strip * strip_rows}, {groups_.size.width, strip_rows}});
                CellGroup* const first = &wet_[channel][groups_.offset_of(area.origin)];
                marks_.write(gl::ivec(0, area.origin.y, channel), gl::ivec(area.size.width, area.size.height, 1),
                             first);
                std::fill_n(first, area.size.cells(), CellGroup{});
            }
        }
    }
    was_wet_ = std::move(is_wet);
}

void Feeder::give(gl::Uniforms& uniforms, int channel) const {
    uniforms.set("channel", channel).set("sown", unsigned{sown_state(world_, channel)});
    passes_.sample("stepped", stepped_[channel]);
    passes_.sample("marks", marks_);
}

void Feeder::run(int channel, const gl::Texture& next) {
    for (const auto& [shader, first_plane, outputs] : draws_[channel]) {
        give(passes_.use(shader), channel);
        passes_.draw(next, first_plane, outputs, next.size(), 2 + outputs);
    }
}

} // namespace chromalife::fragment
