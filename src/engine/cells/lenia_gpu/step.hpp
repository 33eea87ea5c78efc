#pragma once

#include "core/world/world.hpp"
#include "engine/cells/lenia_gpu/margins.hpp"
#include "system/gl/tally.hpp"

#include <span>
#include <vector>

namespace chromalife::lenia_gpu {

/// Makes generations, in three passes: the tiles' margins are filled, the blocks that have anything to do are listed,
/// and those are stepped. The list never leaves the device.
class Step {
public:
    Step(const World& world, const Tiling& tiling, gl::ProgramCache& programs, gl::Queue& queue);

    /// The world's rules and edges are those that it was made for, and the brightness table is bound.
    void run(const World& world, std::span<Tile> tiles, std::uint32_t tick, const gl::Tally& blocks_stepped);

private:
    void upload_kernels(const World& world);
    /// Returns the number of shifts.
    Index survey(const Tile& tile, std::uint32_t tick);
    void step_blocks(const World& world, const Tile& tile, Index shifts, std::uint32_t tick);

    gl::ProgramCache& programs_;
    gl::Queue& queue_;
    Index radius_;
    Margins margins_;

    // These are described in lenia_step.comp and lenia_survey.comp.
    gl::Buffer kernels_;
    gl::Buffer weights_;
    gl::Buffer changes_;
    gl::Buffer tasks_;
    gl::Buffer shifts_;
    glm::ivec3 first_kernel_{0};
    glm::ivec3 end_kernel_{0};
    glm::uvec3 sources_{1, 2, 4};
    bool grows_from_nothing_ = false;
    /// The texels that the dearest channel fetches for a block.
    Index task_fetches_ = 0;
    Index shift_tasks_ = 0;
};

} // namespace chromalife::lenia_gpu
