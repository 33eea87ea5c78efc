#pragma once

#include "engine/cells/gpu/step.hpp"
#include "engine/cells/packed/likeness.hpp"

namespace chromalife::gpu {

/// The depths that tuning tries, in order. A stage takes 25 registers, so from 8 on an invocation's 256 may not do.
inline constexpr std::array tuned_depths{1, 4, 6, 2};

/// The channels that are stepped, in runs that share a rule.
[[nodiscard]] std::vector<Channels> runs_of(const World& world, const Likeness& likeness);

/// Steps some runs of channels under one set of rules, in the way that its tuner finds fastest.
class WorldStep {
public:
    WorldStep(const World& world, const std::vector<Channels>& runs, const Plan& plan, const EngineOptions& options,
              const gl::Device& device);

    /// Makes generations from the one in `slot`, and returns the slot of the last. They fill the ring if the world that
    /// it was made for has trails.
    [[nodiscard]] int run(gl::Queue& queue, CellStore& cells, int slot, int generations);

    /// The same in one pass, for just the blocks that are listed.
    [[nodiscard]] int run_listed(gl::Queue& queue, CellStore& cells, int slot, const BlockLists& lists,
                                 SleepClock::Pass listed);

    [[nodiscard]] bool fills_ring() const { return fills_ring_; }
    [[nodiscard]] int deepest() const;
    [[nodiscard]] bool can_sleep() const { return std::ranges::all_of(steps_, &Step::can_sleep); }
    /// Tells which one the next run starts from.
    void set_generation(std::int64_t generation) { generation_ = generation; }
    /// Whether a pass may make several generations. If not, filling the ring costs nothing.
    [[nodiscard]] bool can_fuse() const { return has_variants_; }

    [[nodiscard]] Method method(int batch, int longest_run) const;

private:
    [[nodiscard]] int run_passes(gl::Queue& queue, CellStore& cells, int slot, int generations, Variant variant);
    [[nodiscard]] int run_pass(gl::Queue& queue, CellStore& cells, Pass pass);

    /// The one with the most phases first.
    std::vector<std::unique_ptr<Step>> steps_;
    bool fills_ring_;
    /// For generations that fill no pass that has been tried.
    Variant single_;
    /// Whether the steps heed a variant at all.
    bool has_variants_;
    std::int64_t generation_ = 0;
    Tuner tuner_;
};

} // namespace chromalife::gpu
