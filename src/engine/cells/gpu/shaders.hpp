#pragma once

#include "core/world/world.hpp"
#include "engine/cells/gpu_common/macros.hpp"
#include "engine/cells/packed/wide_plan.hpp"

/// The variants of the compute shaders that take macros.
namespace chromalife::gpu {

[[nodiscard]] gl::Shader flat_step_shader(const World& world, int channel, int depth, bool has_bands);
[[nodiscard]] gl::Shader volume_step_shader(const Rule& rule);
[[nodiscard]] gl::Shader tree_step_shader(const Rule& rule, bool has_border);
[[nodiscard]] gl::Shader wide_rows_shader(bool has_border);
[[nodiscard]] gl::Shader wide_changes_shader(const Rule& rule);
[[nodiscard]] gl::Shader wide_verdicts_shader(const Rule& rule, const WidePlan& plan);
[[nodiscard]] gl::Shader wide_commit_shader(const Rule& rule, const WidePlan& plan);

/// For the step of a rule program, in a world whose channels have at most so many states.
[[nodiscard]] gl::Shader unpack_shader(int states);
[[nodiscard]] gl::Shader pack_shader(const Rule& rule);

enum class Fold { plain, reducing, fresh };
[[nodiscard]] gl::Shader fold_shader(TrailMode mode, Fold fold, int generations);
/// The same for the sleeping blocks.
[[nodiscard]] gl::Shader blinkers_shader(TrailMode mode, Fold fold, int generations);
/// A flat step of odd depth, or a fold, for just the blocks that are awake.
[[nodiscard]] gl::Shader listed(const gl::Shader& shader);
[[nodiscard]] gl::Shader pool_step_shader(const Rule& rule, int depth);

[[nodiscard]] gl::Shader gather_shader(bool has_trails, bool volume);
[[nodiscard]] gl::Shader gather_reduced_shader(Index factor);

[[nodiscard]] gl::Shader textbook_shader(const World& world);

} // namespace chromalife::gpu
