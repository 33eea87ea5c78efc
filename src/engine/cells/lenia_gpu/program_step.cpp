#include "engine/cells/lenia_gpu/program_step.hpp"

#include "core/programs/program.hpp"
#include "engine/cells/gpu/world_step.hpp"
#include "engine/cells/gpu_common/program_code.hpp"
#include "engine/cells/lenia_gpu/shaders.hpp"

namespace chromalife::lenia_gpu {

ProgramStep::ProgramStep(const World& world, const Tiling& tiling, const gl::Device& device, gl::Queue& queue)
    : world_(world), queue_(queue), margins_(world, tiling, world.radius()) {
    for (const gpu::Channels channels : gpu::runs_of(world, {})) {
        runs_.push_back({{world, channels, device}, world.rules[channels.first]});
        static_cast<void>(use(runs_.back())); // Now, so that a driver's refusal leaves the old rule running.
    }
}

gl::Uniforms& ProgramStep::use(Run& run) const {
    const gl::Shader variant = step_shader_for("program_levels.comp", world_);
    if (!run.program || run.program->first != variant) {
        run.program.emplace(variant, gl::Program(gpu::with_circuit(variant, run.rule.as<RuleProgram>()->circuit)));
    }
    return run.program->second.use();
}

void ProgramStep::run(std::span<Tile> tiles, std::uint32_t tick, std::int64_t generation) {
    margins_.fill(world_, tiles, tick, programs_, queue_);
    for (Run& run : runs_) {
        run.pass.begin(generation);
    }
    bool may_overlap = false;
    for (Tile& tile : tiles) {
        for (Run& run : runs_) {
            gl::Uniforms& uniforms = tile.bind_for_step(use(run), world_, tick);
            const Index rows = std::max<Index>(1, gpu::most_program_cells(run.rule) / tile.box.size.width);
            for (Index row = 0; row < tile.box.size.height; row += rows) {
                if (std::exchange(may_overlap, true)) {
                    queue_.overlap_next();
                }
                const Box patch =
                    intersection(tile.box, {{tile.box.origin.x, tile.box.origin.y + row}, {tile.box.size.width, rows}});
                run.pass.run(queue_, uniforms.set("first_row", row), patch);
            }
        }
        std::swap(tile.levels, tile.next_levels);
        tile.is_disturbed = true;
    }
}

} // namespace chromalife::lenia_gpu
