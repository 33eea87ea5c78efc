#pragma once

#include "engine/plane/plane_engine.hpp"
#include "engine/trails/patched_engine.hpp"

namespace chromalife::in_view {

/// Stores and folds every trail of an unbounded world, for those that never forget. A tile without a patch has no
/// cells and no trails, so a tile gets one before a cell can reach it.
class AllTrailsEngine final : public PatchedEngine, private Unbounded {
public:
    /// `options.kept_cells` says how many trails of a channel fit in memory.
    AllTrailsEngine(const World& world, const EngineOptions& options, std::unique_ptr<plane::PlaneEngine> cells);

    void advance(std::int64_t generations) override;
    void set_generation(std::int64_t generation) override;
    [[nodiscard]] Unbounded* unbounded() override { return this; }

private:
    void go_to(const Moment& moment) override;
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel) override;
    void mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) override {
        plane().mark_blocks(channel, level, blocks, marks);
    }

    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void replace_trails(int channel, const Box& box, std::span<const float> trails) override;
    void sow() override;
    void adopt_rules() override { cells_->change(without_trails(world())); }

    [[nodiscard]] bool is_blank(int /*channel*/, const Box& /*tile*/) override { return true; }
    void make_patches(std::span<const int> /*channels*/, const Box& /*box*/) override {}

    [[nodiscard]] plane::PlaneEngine& plane() const { return static_cast<plane::PlaneEngine&>(*cells_); }
    /// Gives a patch to each tile that has a cell within `distance`.
    void cover_cells(Index distance);
    /// A new one has the trails of placed cells.
    Patch& patch_of(int channel, const Box& tile);
};

} // namespace chromalife::in_view
