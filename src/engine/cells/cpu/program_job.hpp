#pragma once

#include "core/world/program_inputs.hpp"

namespace chromalife::cpu {

/// One box for the kernel of a ProgramRunner, whose members say what these are.
template <typename Lane>
struct ProgramJob {
    const program::Circuit& circuit;
    const ProgramInputs& inputs;
    int channel;
    Box box;
    PerChannel<const std::uint8_t*> windows;
    Index stride;
    std::span<const Index> first_values;
    std::span<const Index> first_sums;
    Lane* scratch;
    std::uint8_t* result;
    Index result_stride;
};

void run_circuit(const ProgramJob<std::int8_t>& job);
void run_circuit(const ProgramJob<std::int16_t>& job);
void run_circuit(const ProgramJob<std::int32_t>& job);

} // namespace chromalife::cpu
