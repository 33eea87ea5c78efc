#pragma once

#include "gl/shader_source.hpp"
#include "model/world.hpp"

/// The variants of the compute shaders that take macros.
namespace chromalife::gpu {

[[nodiscard]] gl::Shader step_shader(const Rule& rule);
[[nodiscard]] gl::Shader wide_commit_shader(const Rule& rule);

enum class Fold { plain, reducing, fresh };
[[nodiscard]] gl::Shader fold_shader(TrailMode mode, Fold fold);

enum class GatherFrom { cells, trails, reduced };
[[nodiscard]] gl::Shader gather_shader(GatherFrom source, bool volume);

[[nodiscard]] gl::Shader textbook_shader(const World& world);

} // namespace chromalife::gpu
