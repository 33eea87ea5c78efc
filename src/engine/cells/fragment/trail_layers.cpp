#include "engine/cells/fragment/trail_layers.hpp"

#include "core/world/levels.hpp"

#include <fmt/format.h>

namespace chromalife::fragment {

TrailLayers::TrailLayers(const World& world, Passes& passes)
    : world_(world), passes_(passes), present_("trails", gl::rgba32f, texels_for(world)),
      next_("trails", gl::rgba32f, texels_for(world)) {
    std::vector<float> shares(world.has_levels() ? world.full_level() + 1 : 0);
    for (int level = 0; level < std::ssize(shares); ++level) {
        shares[level] = brightness(level, world.full_level());
    }
    brightness_.assign(std::as_bytes(std::span(shares)));
}

glm::ivec3 TrailLayers::texels_for(const World& world) {
    return gl::ivec(ceil_div(world.size.width, 4), world.size.height, channel_count);
}

void TrailLayers::fold(std::span<const Channel> channels, int generations, const Feeder* feeder) {
    const int pending = std::max(generations, 1);
    for (int channel = 0; channel < channel_count; ++channel) {
        gl::Uniforms& uniforms = passes_.use(fold_shader(world_, channel, generations))
                                     .set("channel", channel)
                                     .set("pending", pending)
                                     .set("v1", world_.v1)
                                     .set("v0", world_.v0);
        passes_.sample("old_trails", present_);
        passes_.sample("brightness", brightness_.texture());
        for (int number = 0; number <= (pending > 1 ? longest_fold : 1); ++number) {
            passes_.sample(fmt::format("cells_{}", number), channels[channel].at(std::min(number - pending, 0)));
        }
        if (feeder != nullptr) {
            feeder->give(uniforms, channel);
        }
        passes_.draw(next_, channel, 1, next_.size(), 2 + pending);
    }
    std::swap(present_, next_);
}

} // namespace chromalife::fragment
