#pragma once

#include "core/rules/truth_table.hpp"
#include "engine/cells/packed/tree_circuit.hpp"

#include <string>

namespace chromalife::gpu {

/// GLSL statements that return a table's outcome for 128 cells at once, from the uvec4 variables bit0, bit1, ...
/// that hold the binary digits of their indexes.
[[nodiscard]] std::string rule_code(const TruthTable& table);
/// The CIRCUIT of shaders/gpu/tree_rules.glsl.
[[nodiscard]] std::string rule_code(const TreeCircuit& circuit);

} // namespace chromalife::gpu
