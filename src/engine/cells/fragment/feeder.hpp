#pragma once

#include "engine/cells/fragment/shaders.hpp"

namespace chromalife::fragment {

/// Applies a mask, rain and an emitter. A fragment shader cannot write where it likes, so the host marks the cells in a
/// texture of bits, and a pass copies each channel under those marks.
class Feeder {
public:
    /// The world is an engine's own.
    Feeder(const World& world, Passes& passes);

    [[nodiscard]] static bool is_needed(const World& world) { return world.is_fed() || world.stencils.mask; }

    /// Where a channel is to be stepped to.
    [[nodiscard]] const gl::Texture& stepped(int channel) const { return stepped_[channel]; }
    /// Marks what falls as a generation is made.
    void begin(std::int64_t generation);
    void run(int channel, const gl::Texture& next);
    /// Gives the shader in use `stepped`, `marks`, `sown` and `channel`.
    void give(gl::Uniforms& uniforms, int channel) const;

private:
    void upload_mask();

    const World& world_;
    Passes& passes_;
    Box groups_;
    PerChannel<gl::Texture> stepped_;
    PerChannel<std::vector<PlaneDraw>> draws_;
    gl::Texture marks_;
    PerChannel<std::vector<CellGroup>> wet_;
    /// For each strip of rows, whether the texture may have rain in it.
    PerChannel<std::vector<bool>> was_wet_;
    std::shared_ptr<const Mask> mask_;
};

} // namespace chromalife::fragment
