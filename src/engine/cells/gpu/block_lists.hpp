#pragma once

#include "engine/cells/packed/plan.hpp"
#include "engine/cells/packed/sleep_clock.hpp"
#include "system/gl/queue.hpp"
#include "system/gl/tally.hpp"

namespace chromalife::gpu {

/// The blocks that sleep on the GPU are a texel wide, so that the dense step's own code can make them.
inline constexpr Size block_size{group_cells, 32};
/// The generations that a list lasts, which is as far as a halo reaches.
inline constexpr int list_horizon = 16;

/// Neighboring channels with the same rule, which share their dispatches.
struct Channels {
    int first;
    int count;
};

/// The stamps of a bounded world's blocks, and the lists of those that are awake. Neither leaves the device.
/// shaders/gpu/stamps.glsl and block_list.glsl describe the buffers.
///
/// Each run of channels has a list for each *region*: a tile, or without trails a band.
class BlockLists {
public:
    BlockLists(const World& world, const Plan& plan, std::vector<Channels> runs, gl::ProgramCache& programs);

    /// The columns and rows of blocks.
    [[nodiscard]] static Size grid_of(const Plan& plan);
    [[nodiscard]] static double bytes_needed(const Plan& plan);
    /// Whether the device's storage blocks are large enough.
    [[nodiscard]] static bool fit(const Plan& plan);

    [[nodiscard]] const std::vector<Channels>& runs() const { return runs_; }
    [[nodiscard]] Index regions_in_band() const { return ceil_div(grid_.width, region_.width); }

    /// Gives every block a stamp, and lists them all.
    void start_over(gl::Queue& queue, SleepClock::Time stamp);
    /// Stamps some blocks, which are numbered by channel, row and column.
    void stamp(gl::Queue& queue, const std::vector<std::uint32_t>& blocks, SleepClock::Time stamp);
    /// Lists the blocks with later stamps than `latest_asleep`. It has to follow every stamping. With a `count`, that
    /// gets the number of blocks that have `stamp` or a later one.
    void survey(gl::Queue& queue, SleepClock::Time latest_asleep, const gl::Buffer* count = nullptr,
                SleepClock::Time stamp = 0);

    /// Serves a shader that includes stamps.glsl.
    gl::Uniforms& bind_stamps(gl::Uniforms& uniforms) const;
    /// Runs a shader that includes block_list.glsl over a list, with an invocation or a work group for each block.
    void dispatch(gl::Queue& queue, gl::Uniforms& uniforms, Index region, Channels run, bool by_groups,
                  std::int64_t block_accesses) const;
    /// About what share of the blocks is listed, by which submissions are cut.
    double expected_share = 1;

private:
    void run_survey(gl::Queue& queue, gl::Uniforms& uniforms);

    Size world_;
    glm::ivec3 joins_;
    Size grid_;
    Size region_;
    std::vector<Channels> runs_;
    gl::ProgramCache& programs_;
    SleepClock::Time first_stamp_ = 0;
    SleepClock::Time latest_asleep_ = 0;
    gl::Buffer stamps_;
    gl::Buffer headers_;
    gl::Buffer entries_;
    gl::Buffer edits_;
};

} // namespace chromalife::gpu
