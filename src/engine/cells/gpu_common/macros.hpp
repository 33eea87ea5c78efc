#pragma once

#include "core/rules/rule.hpp"
#include "system/gl/shader_source.hpp"

#include <vector>

/// The macros that make a shader run a rule. Compute and fragment shaders take the same.
namespace chromalife::gpu {

/// A shader with each flag defined that is true.
[[nodiscard]] gl::Shader with_flags(const char* file, std::initializer_list<std::pair<const char*, bool>> flags);

/// From `first` up to `end`.
[[nodiscard]] std::vector<int> numbers(int first, int end);
/// The body of a macro that calls DO with each. It makes constants of what a loop might leave as indexes.
[[nodiscard]] std::string each_of(const std::vector<int>& values);

/// Adds what aging.glsl needs.
[[nodiscard]] gl::Shader with_ages(const gl::Shader& shader, const Rule& rule);

/// Whether a 2D rule of radius 1 looks at each of the nine cells, and not at their total.
[[nodiscard]] bool is_judged_by_block(const Rule& rule);
/// Adds a 2D rule of radius 1, for flat_rules.glsl or, if it is a table, for tree_rules.glsl.
[[nodiscard]] gl::Shader with_flat_rule(const gl::Shader& shader, const Rule& rule);

} // namespace chromalife::gpu
