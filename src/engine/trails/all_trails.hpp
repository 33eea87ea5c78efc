#pragma once

#include "engine/plane/plane_engine.hpp"
#include "engine/trails/patch_store.hpp"

namespace chromalife::in_view {

/// Stores and folds every trail of an unbounded world, for those that are too dear to rebuild. A tile without a patch
/// has no cells and no trails, so a tile gets one before a cell can reach it.
class AllTrails final : public PatchStore {
public:
    /// The owner's cells are a PlaneEngine. `kept_cells` says how many trails of a channel fit in memory.
    AllTrails(StoreOwner owner, const EngineOptions& options, Index kept_cells);

    void put_trails(int channel, const Box& box, std::span<const float> trails) override;

    [[nodiscard]] std::int64_t begin_run(std::int64_t generations) override;
    void end_run(std::int64_t generations) override;
    void abandon_run() override { before_run_.reset(); }
    void hear_of_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void hear_of_start(const Moment* moment) override;
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel) override;

private:
    [[nodiscard]] bool is_blank(int /*channel*/, const Box& /*tile*/) override { return true; }
    void make_patches(std::span<const int> /*channels*/, const Box& /*box*/) override {}

    /// Gives a patch to each tile that has a cell within `distance`, of its channel or of one that may feed it.
    void cover_cells(Index distance);
    /// A new one has the trails of placed cells.
    Patch& patch_of(int channel, const Box& tile);

    plane::PlaneEngine& plane_;
    std::unique_ptr<CellCopy> before_run_;
};

} // namespace chromalife::in_view
