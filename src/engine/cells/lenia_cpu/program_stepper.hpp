#pragma once

#include "engine/cells/cpu/program_runner.hpp"
#include "engine/cells/lenia_cpu/blocks.hpp"

namespace chromalife::lenia_cpu {

/// Makes blocks of the next generation under rule programs with levels. Each thread has one.
class ProgramStepper {
public:
    /// Both outlive it.
    ProgramStepper(const World& world, const BlockGrid& grid) : world_(world), rules_(world.rules), grid_(grid) {
        for (const Rule& rule : rules_) {
            runners_.emplace_back(*rule.as<RuleProgram>(), Size{block_side, block_side});
        }
    }

    void step(Index block, const PerChannel<ProgramInputs>& inputs, const PerChannel<Levels>& present,
              PerChannel<Levels>& next) {
        const auto copy_row = [&](int channel, Point first, Index count, std::uint8_t* levels) {
            for (const Index end = first.x + count; first.x < end;) {
                const Index column = first.x % block_side;
                const Index some = std::min(end - first.x, block_side - column);
                const auto& cells = present[channel].blocks[grid_.block_at(first)];
                levels = std::copy_n(&cells[first.y % block_side * block_side + column], some, levels);
                first.x += some;
            }
        };
        for (int channel = 0; channel < channel_count; ++channel) {
            runners_[channel].run(world_, channel, inputs[channel], grid_.part_in_world(block), copy_row);
            std::copy_n(runners_[channel].result_row(0), block_cells, next[channel].blocks[block].begin());
            next[channel].survey(grid_, block);
        }
    }

private:
    const World& world_;
    /// The world may get equal ones in place of these, which the runners refer to.
    PerChannel<Rule> rules_;
    const BlockGrid& grid_;
    std::vector<cpu::ProgramRunner> runners_;
};

} // namespace chromalife::lenia_cpu
