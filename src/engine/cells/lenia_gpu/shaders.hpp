#pragma once

#include "core/world/world.hpp"
#include "system/gl/shader_source.hpp"

namespace chromalife::lenia_gpu {

/// The variant of a shader in shaders/lenia for one way to keep trails.
[[nodiscard]] inline gl::Shader shader_for(const char* file, TrailMode mode) {
    const gl::Shader plain{file, {}};
    const gl::Shader shader = mode == TrailMode::off ? plain : plain.with("TRAILS", "");
    return mode == TrailMode::transition ? shader.with("TRANSITION", "") : shader;
}

/// The same for one that includes lenia_commit.glsl.
[[nodiscard]] inline gl::Shader step_shader_for(const char* file, const World& world) {
    const gl::Shader shader = shader_for(file, world.trail);
    return world.stencils.mask ? shader.with("MASKED", "") : shader;
}

} // namespace chromalife::lenia_gpu
