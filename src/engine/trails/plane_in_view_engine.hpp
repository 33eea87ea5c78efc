#pragma once

#include "engine/trails/full_history.hpp"
#include "engine/trails/in_view_engine.hpp"

namespace chromalife::in_view {

/// The trails in view of an unbounded world. It makes none for empty space, and lets the cells jump.
class PlaneInViewEngine final : public InViewEngine, private Unbounded {
public:
    /// Makes a second engine of some kind for the cells alone.
    using Maker = std::function<std::unique_ptr<plane::PlaneEngine>(const World&, EngineKind)>;

    PlaneInViewEngine(const World& world, const EngineOptions& options, std::unique_ptr<plane::PlaneEngine> cells,
                      Maker make_cells);

    void advance(std::int64_t generations) override;
    [[nodiscard]] bool can_become(const World& world) const override;
    [[nodiscard]] ColorSource look_at(const Sampling& sampling, TrailWait trail_wait) override;
    [[nodiscard]] Unbounded* unbounded() override { return this; }

private:
    /// Where the history can have left a trail.
    struct Footprint {
        std::int64_t revision = -1;
        /// If not, any place may still have a trail from before the history.
        bool is_complete = false;
        /// From the oldest cells, and from the boxes.
        Index reach = 0;
        /// Where it has rained, or something has been written.
        PerChannel<std::vector<Box>> touched;
    };

    void go_to(const Moment& moment) override;
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel) override;
    [[nodiscard]] std::optional<EarlierMoment> earlier_moment() override;
    void mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) override {
        plane().mark_blocks(channel, level, blocks, marks);
    }
    [[nodiscard]] bool is_blank(int channel, const Box& tile) override;
    [[nodiscard]] const Footprint& footprint();
    void hear_of_start() override;
    void hear_of(const std::shared_ptr<const Event>& event) override;
    void prove(const std::vector<Patch*>& inexact) override;
    /// Call it before the cells change.
    void open_full_history();

    [[nodiscard]] plane::PlaneEngine& plane() const { return static_cast<plane::PlaneEngine&>(*cells_); }

    bool was_asked_for_;
    Footprint footprint_;
    Maker make_cells_;
    /// A start comes in many writes, so they are opened after the last.
    bool owes_full_history_ = true;
    std::optional<FullHistory> full_history_;
    std::int64_t revision_without_proof_ = -1;
};

} // namespace chromalife::in_view
