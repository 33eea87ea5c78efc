#pragma once

#include "core/world/world.hpp"
#include "system/gl/texture.hpp"
#include "system/gl/uniforms.hpp"

namespace chromalife::gpu {

/// Gives the shader in use what topology.glsl declares.
inline gl::Uniforms& set_topology(gl::Uniforms& uniforms, const World& world) {
    const auto [kind, seam, shift, endless] = world.edges;
    const Index seam_length = seam == Edges::Along::y ? world.size.height : world.size.width;
    return uniforms.set("world_size", gl::ivec(world.size.width, world.size.height))
        .set("edges", gl::ivec(static_cast<Index>(kind), static_cast<Index>(seam), wrapped(shift, seam_length)));
}

} // namespace chromalife::gpu
