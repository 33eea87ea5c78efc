#pragma once

#include "core/programs/circuit.hpp"
#include "system/gl/shader_source.hpp"

namespace chromalife::gpu {

/// The cells along a row that an invocation takes.
inline constexpr Index program_block_cells = 16;

/// A shader that includes program.glsl, with the macros that make it run a circuit. It holds only numbers and our own
/// names, so nothing that a stranger has written reaches a driver as text.
[[nodiscard]] gl::Shader with_circuit(const gl::Shader& shader, const program::Circuit& circuit);

/// The rows that a strip's running tallies take to start, or 0 without any.
[[nodiscard]] int warm_up_rows(const program::Circuit& circuit);

} // namespace chromalife::gpu
