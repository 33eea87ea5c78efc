#include "engine/cells/cpu/program_runner.hpp"

#include "engine/cells/cpu/program_job.hpp"

namespace chromalife::cpu {
namespace {

/// Whether lanes of this type hold all that a circuit works out for its cells.
template <typename Lane>
bool fits_in(const program::Circuit& circuit) {
    using Node = program::Circuit::Node;
    const auto fits = [&](int node) {
        using Limits = std::numeric_limits<Lane>;
        return node < 0 || circuit.nodes[node].interval.is_within(Limits::min(), Limits::max());
    };
    // A state above 127 is negative in a byte, and so must lie below all that are counted.
    const auto suits_bytes = [&](const Node& node) {
        const auto is_unit = [](const program::Term& term) { return std::abs(term.weight) == 1; };
        return (node.op != program::Op::count || circuit.nodes[node.operands[0]].interval.low >= 0) &&
               ((node.op != program::Op::count && node.op != program::Op::sum) ||
                std::ranges::all_of(circuit.tallies[node.value].terms, is_unit));
    };
    return std::ranges::all_of(circuit.nodes, [&](const Node& node) {
        const auto index = static_cast<int>(&node - circuit.nodes.data());
        return (node.is_uniform && index + 1 < std::ssize(circuit.nodes)) ||
               (fits(index) && std::ranges::all_of(node.operands, fits) && (sizeof(Lane) > 1 || suits_bytes(node)));
    });
}

} // namespace

ProgramRunner::ProgramRunner(const RuleProgram& program, Size largest)
    : circuit_(program.circuit), size_{round_up(largest.width, chunk.width), round_up(largest.height, chunk.height)},
      stride_(round_up(size_.width + 2 * circuit_.radius, chunk.width)), result_(size_.cells()) {
    const std::vector<program::Circuit::Node>& nodes = circuit_.nodes;
    std::vector<std::size_t> last_use(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        for (const int operand : nodes[index].operands) {
            if (operand >= 0) {
                last_use[operand] = index;
            }
        }
    }
    // A node takes over the room of one that is no longer needed, so that all in use stay in cache.
    Index used = 0;
    std::vector<Index> spare;
    const auto take = [&](Index count) { return (used += count) - count; };
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const program::Circuit::Node& node = nodes[index];
        const bool reuses = !node.is_uniform && !spare.empty();
        first_values_.push_back(reuses ? spare.back() : take(node.is_uniform ? chunk.width : chunk.cells()));
        spare.resize(spare.size() - (reuses ? 1 : 0));
        const bool is_tally = node.op == program::Op::sum || node.op == program::Op::count;
        first_sums_.push_back(is_tally && circuit_.tallies[node.value].is_running ? take(window_cells()) : -1);
        for (const int operand : node.operands) {
            if (operand >= 0 && !nodes[operand].is_uniform && last_use[operand] == index) {
                last_use[operand] = 0; // It may be another operand too.
                spare.push_back(first_values_[operand]);
            }
        }
    }
    if (fits_in<std::int8_t>(circuit_)) {
        scratch_.emplace<0>(used);
    } else if (fits_in<std::int16_t>(circuit_)) {
        scratch_.emplace<1>(used);
    } else {
        scratch_.emplace<2>(used);
    }
}

double ProgramRunner::bytes_needed(const RuleProgram& program, Size largest) {
    const Index reach = program.circuit.radius + chunk.width;
    const Index window = widened(whole(largest), {reach, reach}).size.cells();
    return static_cast<double>(window * (4 + 4 * std::ssize(program.circuit.tallies)) +
                               4 * chunk.cells() * std::ssize(program.circuit.nodes));
}

void ProgramRunner::evaluate(int channel, const ProgramInputs& inputs, const Box& box) {
    const auto run_with = [&]<typename Lane>(std::vector<Lane>& scratch) {
        run_circuit(ProgramJob<Lane>{circuit_,
                                     inputs,
                                     channel,
                                     box,
                                     {windows_[0].data(), windows_[1].data(), windows_[2].data()},
                                     stride_,
                                     first_values_,
                                     first_sums_,
                                     scratch.data(),
                                     result_.data(),
                                     size_.width});
    };
    std::visit(run_with, scratch_);
}

} // namespace chromalife::cpu
