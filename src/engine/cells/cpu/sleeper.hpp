#pragma once

#include "core/world/forgetting.hpp"
#include "engine/cells/cpu/block_copier.hpp"

#include <functional>

namespace chromalife::cpu {

/// Where a channel's generations lie, counted from the present one.
struct ChannelPlanes {
    /// The first word of a plane, numbered as in StateCode. Generation -1 is there only after a pass of depth 1.
    std::function<Word*(int generation, int plane)> plane;
    /// 0 where only the last generation is kept.
    int ring_slots;
};

/// Steps only the blocks that are awake, in one channel of a bounded world, whenever that is faster than the dense
/// kernel: docs/internals/sleep.md.
class Sleeper {
public:
    /// Its stamp, and its entry in the list.
    static constexpr int bytes_for_block = 12;

    /// All of these outlive it.
    Sleeper(const World& world, const Layout& layout, const CompiledRule& rule, const Threads& threads);

    /// Whether blocks are stepped at present, so that some may be asleep.
    [[nodiscard]] bool is_on() const { return is_on_; }
    [[nodiscard]] double restless_share() const { return is_on_ ? restless_share_ : 1; }
    [[nodiscard]] double updates_slept() const { return updates_slept_; }

    /// Makes the generations, or returns false to leave them to the dense kernel.
    [[nodiscard]] bool step(const ChannelPlanes& planes, int generations, bool is_forced);
    void wake(const Box& cells);
    void wake_all();

    /// Whether the trails of some blocks have come to rest, if they lack `pending` generations.
    [[nodiscard]] bool do_trails_rest(const Box& blocks, int pending, const TrailRest& rest) const;

private:
    /// A few places that stand for the world while the dense kernel runs.
    struct Samples {
        /// For each place, its rows as they were last seen, summed over the planes.
        std::vector<Word> rows;
        std::int64_t age = 0;
        bool has_begun = false;
    };

    /// A block that is listed.
    struct Entry {
        std::uint16_t column;
        std::uint16_t row;
        /// What the last pass that looked has found in it.
        BlockBox restless;

        [[nodiscard]] Point corner() const { return {column * block_side, row * block_side}; }
    };

    /// The time that blocks take, over the dense kernel's.
    [[nodiscard]] double cost(double share_awake, int generations, bool folds) const;
    [[nodiscard]] bool is_worth_trying(const ChannelPlanes& planes, int generations);
    /// The share of the samples that have changed since the last call.
    [[nodiscard]] double resample(const ChannelPlanes& planes);

    void stamp(const Box& cells, Index radii, SleepClock::Time time);
    /// Takes the blocks whose stamps have passed off the list, and puts the others in order.
    void make_list(int ring_slots);
    void make_pass(const ChannelPlanes& planes, int done, SleepClock::Pass pass);

    const World& world_;
    const Layout& layout_;
    const CompiledRule& rule_;
    /// The columns and rows of blocks.
    Size grid_;
    BlockCopier copier_;
    BlockPages pages_;
    SleepClock clock_;
    SleepAccount account_;
    Samples samples_;
    bool is_on_ = false;
    double restless_share_ = 1;
    double updates_slept_ = 0;

    /// Empty until blocks are next stepped, after all have been woken.
    std::vector<SleepClock::Time> stamps_;
    /// A bit for each block that is listed, or is about to be. Each row of blocks starts a word.
    std::vector<Word> is_listed_;
    bool is_list_due_ = false;
    std::vector<Entry> list_;
};

} // namespace chromalife::cpu
