#pragma once

#include "engine/trails/inset.hpp"
#include "engine/trails/patch_store.hpp"
#include "engine/trails/plane_history.hpp"
#include "engine/trails/rebuild.hpp"

namespace chromalife::in_view {

/// Stores only the trails that are being looked at, and rebuilds the others from a history: docs/internals/trails.md.
class ViewTrails final : public PatchStore {
public:
    /// Both are optional.
    struct Makers {
        /// For a bounded world on a device.
        Inset::Maker inset;
        /// For an unbounded world, unless guessed trails have been asked for.
        PlaneHistory::Maker cells_for_proof;
    };

    /// If the world is unbounded, the owner's cells are a PlaneEngine.
    ViewTrails(StoreOwner owner, const EngineOptions& options, Index kept_cells, Makers makers);

    /// What it takes where the cells are, on top of their engine; and what it may take in the host's memory.
    [[nodiscard]] static double snapshot_bytes(const World& world);
    [[nodiscard]] static double host_bytes(const World& world, const EngineOptions& options, Index kept_cells);

    /// Goes on from where another has got to, cells and all, and rebuilds no trail to do so. Both have the same world
    /// and generation, and their cells are PackedEngines.
    void take_over(ViewTrails& other);

    void put_trails(int channel, const Box& box, std::span<const float> trails) override;
    [[nodiscard]] bool place_at_once(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void expect_look(std::int64_t generation) override { foreseen_look_ = generation; }
    [[nodiscard]] KeepTrails kept() const override { return KeepTrails::view; }
    [[nodiscard]] std::optional<ColorSource> colors_for(const Sampling& sampling, TrailWait trail_wait) override;
    void take_in_rebuilt() override;
    [[nodiscard]] InexactTrails inexact() const override { return {inexact_.total(), inexact_.in_generation()}; }

    [[nodiscard]] std::int64_t begin_run(std::int64_t generations) override;
    void end_run(std::int64_t generations) override;
    void abandon_run() override;
    void hear_of_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void hear_of_start(const Moment* moment) override;
    void hear_of_generation() override { start_over(false); }
    void hear_of_world() override;
    [[nodiscard]] bool can_serve(const World& world) const override;

    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel) override {
        return plane_.value().trail_boxes(channel);
    }
    [[nodiscard]] std::optional<EarlierMoment> earlier_moment() override { return plane_.value().earlier_moment(); }

private:
    [[nodiscard]] bool is_blank(int channel, const Box& tile) override {
        return plane_ && plane_->is_blank(channel, tile);
    }
    void make_patches(std::span<const int> channels, const Box& box) override;
    void prove(const std::vector<Patch*>& inexact) override;
    void count_as_given(int channel, const Patch& patch, const Box& box) override { inexact_.add(channel, patch, box); }

    /// Forgets all but the present cells.
    void start_over(bool starts_placed);
    /// The same, but they follow from the ones before.
    void forget_history(bool starts_placed);
    void record(Event event);
    /// Whether so many generations are better made in one jump, with no trail following them.
    [[nodiscard]] bool is_jump(std::int64_t generations) const;
    void drop_what_is_not_worth_following(std::int64_t next_look);
    void rebuild_in_background(const Box& box);
    void finish_background_rebuild();

    History history_;
    std::optional<PlaneHistory> plane_;
    Inset inset_;
    std::int64_t foreseen_look_ = 0;
    /// During a jump: the cells shortly before its end.
    std::optional<Snapshot> before_landing_;
    InexactCount inexact_;
    std::optional<BackgroundRebuild> rebuilding_;
};

} // namespace chromalife::in_view
