#pragma once

#include "core/world/world.hpp"
#include "engine/cells/gpu/block_lists.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/texture.hpp"

namespace chromalife::gpu {

/// Runs a shader that includes program.glsl for channels that have one rule program. Their parameters are inputs, so
/// moving one compiles nothing.
class ProgramPass {
public:
    /// The world is an engine's own, which it follows for as long as the rules stay.
    ProgramPass(const World& world, Channels channels, const gl::Device& device);

    /// Comes before the patches of a generation, which is the one that is being read.
    void begin(std::int64_t generation);
    /// The shader is in use, with all that it needs for itself.
    void run(gl::Queue& queue, gl::Uniforms& uniforms, const Box& patch);

private:
    void upload_map();
    void upload_places();

    const World& world_;
    Channels channels_;
    gl::Device device_;
    int generation_ = 0;
    std::vector<std::int32_t> input_words_;
    gl::Buffer inputs_;
    gl::Buffer places_;
    gl::Texture map_;
    /// What those two hold.
    std::shared_ptr<const Whereabouts> whereabouts_;
    std::shared_ptr<const BrightnessMap> map_source_;
};

} // namespace chromalife::gpu
