#pragma once

#include "core/world/forgetting.hpp"
#include "engine/cells/gpu/world_step.hpp"

namespace chromalife::gpu {

/// Blocks times generations: of all in the passes that had lists, and of those that were on them.
struct SleepTally {
    double blocks_due = 0;
    gl::Tally blocks_stepped;

    /// It waits for the device.
    [[nodiscard]] double updates_slept(const World& world, const Plan& plan) const;
};

/// Steps only the blocks that are awake, whenever few enough are restless: docs/internals/sleep.md.
///
/// To know when that is, it now and then has the device count them, and fetches that one number once it is ready. It
/// never waits for it.
class Sleeper {
public:
    /// What it is given by reference outlives it. `deepest` is what a dense pass could make. A world that
    /// `starts_full` of soup is not worth a look for a while.
    Sleeper(const World& world, const Plan& plan, std::vector<Channels> runs, int deepest, bool starts_full,
            gl::Queue& queue, gl::ProgramCache& programs, SleepTally& tally);

    /// Whether lists can gain more than their dispatches cost.
    [[nodiscard]] static bool is_large_enough(const World& world, const gl::Device& device);

    [[nodiscard]] bool is_on() const { return state_ != State::dense; }
    [[nodiscard]] double restless_share() const { return state_ == State::listed ? restless_share_ : 1; }

    /// As WorldStep::run(), which it leaves any generations to that are better made densely.
    [[nodiscard]] int run(WorldStep& steps, CellStore& cells, int slot, int generations, const TrailRest& rest,
                          bool is_forced);
    void wake(int channel, const Box& cells);
    void wake_all();

    /// The lists, if the trails of every block that they leave out have come to rest. Otherwise null.
    [[nodiscard]] const BlockLists* lists_for_folding();

private:
    enum class State {
        dense,
        /// All blocks are listed, until the restless ones have been counted once.
        probing,
        listed,
    };

    void heed_count();
    /// Brings the lists up to date with any waking.
    void prepare_lists();
    void survey(SleepClock::Time stamp);

    const World& world_;
    const Plan& plan_;
    std::vector<Channels> runs_;
    gl::Queue& queue_;
    gl::ProgramCache& programs_;
    SleepTally& tally_;
    State state_;
    SleepClock clock_;
    /// Made when they are first needed.
    std::optional<BlockLists> lists_;
    bool are_all_woken_ = true;
    /// The blocks near edits that have yet to be stamped.
    std::vector<std::uint32_t> edited_;
    /// The generations for which a block stays listed after its stamp: to fill the ring, and for its trails to rest.
    int lingering_ = 0;
    bool do_trails_rest_ = false;

    /// In generations.
    std::int64_t age_ = 0;
    std::int64_t next_count_;
    std::int64_t count_interval_ = 0;
    gl::Buffer count_;
    std::optional<gl::Fence> counted_;
    double restless_share_ = 1;
};

} // namespace chromalife::gpu
