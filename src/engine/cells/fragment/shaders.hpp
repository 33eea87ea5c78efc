#pragma once

#include "engine/cells/fragment/channel.hpp"
#include "engine/cells/fragment/passes.hpp"

/// The variants of the fragment shaders.
namespace chromalife::fragment {

/// One of the draws that together make all layers of a channel's texture.
struct PlaneDraw {
    gl::Shader shader;
    int first_plane;
    int outputs;
};

/// For a rule of radius 1, or a program.
[[nodiscard]] std::vector<PlaneDraw> step_draws(const World& world, int channel);
[[nodiscard]] std::vector<PlaneDraw> feed_draws(const World& world, int channel);
/// Of no generations, it gives the trails of cells that have just been placed.
[[nodiscard]] gl::Shader fold_shader(const World& world, int channel, int generations);
/// A shader that includes fragment_channels.glsl, with one flag or none.
[[nodiscard]] gl::Shader channels_shader(const char* file, const World& world, const char* flag = nullptr);
/// Uses such a shader, and gives it the present cells.
gl::Uniforms& use_on_channels(Passes& passes, const gl::Shader& shader, const World& world,
                              std::span<const Channel> channels);

} // namespace chromalife::fragment
