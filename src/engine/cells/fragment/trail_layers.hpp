#pragma once

#include "engine/cells/fragment/feeder.hpp"

namespace chromalife::fragment {

/// The most generations that fragment_fold.frag takes. Each needs a sampler, of which a device may have only sixteen.
inline constexpr int longest_fold = 8;

/// The trails: a layer for each channel and four cells to a texel, in two textures that ping-pong.
class TrailLayers {
public:
    /// The world is an engine's own.
    TrailLayers(const World& world, Passes& passes);

    [[nodiscard]] static glm::ivec3 texels_for(const World& world);

    [[nodiscard]] const gl::Texture& texture() const { return present_; }
    /// Applies the last generations of the cells. With none, the trails become those of cells that have just been
    /// placed. `feeder` has fed the last, or is null.
    void fold(std::span<const Channel> channels, int generations, const Feeder* feeder);

    void read(int channel, const Box& box, std::span<float> trails) const {
        Floats::read(present_, channel, box, trails);
    }
    void write(int channel, const Box& box, std::span<const float> trails) {
        Floats::write(present_, channel, world_.size.width, box, trails);
    }

private:
    using Floats = Texels<float, 4>;

    const World& world_;
    Passes& passes_;
    gl::Texture present_;
    gl::Texture next_;
    WordTable brightness_;
};

} // namespace chromalife::fragment
