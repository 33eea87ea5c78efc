#pragma once

#include "engine/trails/patched_engine.hpp"
#include "engine/trails/rebuild.hpp"

namespace chromalife::in_view {

/// Stores only the trails that are being looked at, and rebuilds the others from a history: docs/trails.md.
class InViewEngine : public PatchedEngine {
public:
    InViewEngine(const World& world, const EngineOptions& options, std::unique_ptr<BitEngine> cells);

    /// What it takes where the cells are, on top of their engine; and what it may take in the host's memory.
    [[nodiscard]] static double snapshot_bytes(const World& world);
    [[nodiscard]] static double host_bytes(const World& world, const EngineOptions& options);

    /// Goes on from where another has got to with the same bounded world, and rebuilds no trail to do so.
    void take_over(InViewEngine& other);

    void advance(std::int64_t generations) override;
    void foresee_look(std::int64_t generation) final { foreseen_look_ = generation; }
    void set_generation(std::int64_t generation) final;
    void place_cells(int channel, const Box& box, std::span<const std::uint8_t> states) final;

    [[nodiscard]] KeepTrails kept_trails() const final { return KeepTrails::view; }
    [[nodiscard]] ColorSource look_at(const Sampling& sampling, TrailWait trail_wait) override;
    void take_in_rebuilt_trails() final;
    [[nodiscard]] std::int64_t inexact_trails() const final { return inexact_.total(); }
    [[nodiscard]] std::int64_t inexact_trails_now() const final { return inexact_.in_generation(); }

protected:
    void pass_on_world();
    /// Forgets all but the present cells.
    void start_over(bool starts_placed);
    /// The same, but they follow from the ones before.
    void forget_history(bool starts_placed);
    /// These two hear of all that the history does: of a start, and before it happens, of anything else.
    virtual void hear_of_start() {}
    virtual void hear_of(const std::shared_ptr<const Event>& /*event*/) {}

    History history_;
    std::int64_t foreseen_look_ = 0;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) final;
    void replace_trails(int channel, const Box& box, std::span<const float> trails) final;
    void sow() final;
    void adopt_rules() final { pass_on_world(); }
    void adopt_rates() final { pass_on_world(); }

    [[nodiscard]] bool is_blank(int /*channel*/, const Box& /*tile*/) override { return false; }
    void make_patches(std::span<const int> channels, const Box& box) final;
    void count_as_given(int channel, const Patch& patch, const Box& box) final { inexact_.add(channel, patch, box); }

    void record(Event event);
    void drop_patches_not_worth_following(std::int64_t next_look);
    void finish_background_rebuild();

    InexactCount inexact_;
    std::optional<BackgroundRebuild> rebuilding_;
};

} // namespace chromalife::in_view
