#pragma once

#include "engine/cells/gpu/block_lists.hpp"
#include "engine/cells/gpu/cell_store.hpp"
#include "engine/cells/gpu/tuner.hpp"
#include "system/gl/device.hpp"
#include "system/gl/queue.hpp"

#include <memory>

namespace chromalife::gpu {

/// One trip of the cells from memory and back.
struct Pass {
    int present_slot;
    /// Where the first generation that is stored goes. With trails, the others fill the slots after it.
    int next_slot;
    Variant variant;
    /// Null for all cells. Otherwise the pass makes only the blocks that are listed, and its depth is odd.
    const BlockLists* lists = nullptr;
    /// For those: the slot that holds the generation before the present one, and what to stamp.
    int slot_before = 0;
    SleepClock::Time stamp = 0;
    /// The one that is being read.
    std::int64_t generation = 0;
};

/// Makes the next generations of some channels. Each rule family has one.
class Step {
public:
    virtual ~Step() = default;
    /// The most generations that it can make in one pass.
    [[nodiscard]] virtual int deepest() const { return 1; }
    /// Whether a pass can have lists.
    [[nodiscard]] virtual bool can_sleep() const { return false; }
    /// The parts of a pass, each of which needs the results of the one before. The steps of all channels take theirs
    /// side by side, so that they share the barriers between them.
    [[nodiscard]] virtual int phases() const { return 1; }
    /// Another step may have run since the last phase. One that cannot go deeper than 1 may choose its own strip.
    virtual void run(gl::Queue& queue, const CellStore& cells, const Pass& pass, int phase) = 0;
};

/// What a step is made for.
struct StepTask {
    const World& world;
    Channels channels;
    const Plan& plan;
    const gl::Device& device;

    [[nodiscard]] const Rule& rule() const { return world.rules[channels.first]; }
};

/// The step for the family of the channels' rule.
[[nodiscard]] std::unique_ptr<Step> make_step(const StepTask& task);
/// The most scratch memory that it takes for one channel.
[[nodiscard]] double step_bytes(const Rule& rule, const Plan& plan);

/// Whether any step reads the ages of other cells than its own, so that they cannot be updated in place.
[[nodiscard]] bool needs_next_ages(const World& world);

/// Whether a rule tree takes the flat step, and so can be fused.
[[nodiscard]] bool is_small_table(const Rule& rule);
[[nodiscard]] bool takes_flat_step(const Rule& rule);
/// The most generations of such a rule that fit a pass's registers.
[[nodiscard]] int deepest_for_registers(const Rule& rule);
/// The depth of a pass over listed blocks, where a dense one can be `deepest`.
[[nodiscard]] inline int listed_depth(int deepest) {
    return deepest >= 6 ? 5 : (deepest >= 3 ? 3 : 1);
}
[[nodiscard]] std::unique_ptr<Step> make_flat_step(const StepTask& task);
[[nodiscard]] std::unique_ptr<Step> make_program_step(const StepTask& task);
[[nodiscard]] double program_step_bytes(const Rule& rule, const Plan& plan);
[[nodiscard]] std::unique_ptr<Step> make_volume_step(const StepTask& task);
[[nodiscard]] std::unique_ptr<Step> make_wide_step(const StepTask& task);
[[nodiscard]] double wide_step_bytes(const Rule& rule, const Plan& plan);
[[nodiscard]] std::unique_ptr<Step> make_tree_step(const StepTask& task);
[[nodiscard]] double tree_step_bytes(const Rule& rule);

/// How many of `items` one invocation should walk through. A longer strip reuses more, but a real GPU wants over
/// 100,000 invocations in flight; a software renderer has a few dozen.
[[nodiscard]] inline Index strip_length(Index items, Index longest, const gl::Device& device) {
    return std::clamp<Index>(items / (device.is_software ? 512 : 131'072), 1, longest);
}

} // namespace chromalife::gpu
