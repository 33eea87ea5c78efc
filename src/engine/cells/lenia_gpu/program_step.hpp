#pragma once

#include "engine/cells/gpu/program_pass.hpp"
#include "engine/cells/lenia_gpu/margins.hpp"

#include <deque>

namespace chromalife::lenia_gpu {

/// Makes generations under rule programs with levels. It skips no block, since a program may do anything anywhere.
class ProgramStep {
public:
    /// The world is the engine's own, and the rest outlive it too.
    ProgramStep(const World& world, const Tiling& tiling, const gl::Device& device, gl::Queue& queue);

    /// The brightness table is bound.
    void run(std::span<Tile> tiles, std::uint32_t tick, std::int64_t generation);

private:
    /// Channels with one program.
    struct Run {
        gpu::ProgramPass pass;
        Rule rule;
        /// Made when it is first used, and anew for another kind of trail or a mask.
        std::optional<std::pair<gl::Shader, gl::Program>> program{};
    };

    [[nodiscard]] gl::Uniforms& use(Run& run) const;

    const World& world_;
    gl::Queue& queue_;
    gl::ProgramCache programs_;
    Margins margins_;
    std::deque<Run> runs_;
};

} // namespace chromalife::lenia_gpu
