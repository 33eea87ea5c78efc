#pragma once

#include "core/programs/circuit.hpp"
#include "core/world/whereabouts.hpp"
#include "core/world/world.hpp"
#include "system/gl/shader_source.hpp"

namespace chromalife::gpu {

/// The cells along a row that an invocation takes.
inline constexpr Index program_block_cells = 16;

/// A shader that includes program.glsl, with the macros that make it run a circuit. It holds only numbers and our own
/// names, so nothing that a stranger has written reaches a driver as text.
[[nodiscard]] gl::Shader with_circuit(const gl::Shader& shader, const program::Circuit& circuit);

/// The rows that a strip's running tallies take to start, or 0 without any.
[[nodiscard]] int warm_up_rows(const program::Circuit& circuit);

/// The most cells of a channel that one dispatch or draw may take, lest a driver's watchdog fire.
[[nodiscard]] Index most_program_cells(const Rule& rule);

/// What program.glsl reads through input_at() and as `generation`.
struct ProgramWords {
    /// Of the channels from `first` up to `end`, which run programs. `read` is the generation that is being read.
    ProgramWords(const World& world, int first, int end, std::int64_t read);

    std::vector<std::int32_t> inputs;
    int generation = 0;
};

/// What it reads through place_at(): the rows, and then the columns.
[[nodiscard]] std::vector<Whereabouts::Pair> program_places(const Whereabouts& whereabouts);

} // namespace chromalife::gpu
