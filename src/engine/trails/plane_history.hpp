#pragma once

#include "engine/trails/full_history.hpp"
#include "engine/trails/patch_cache.hpp"

namespace chromalife::in_view {

/// What the History of an unbounded world tells beyond that of any other: where there can be trails at all, so that
/// none is made for empty space. It also keeps the FullHistory.
class PlaneHistory {
public:
    /// Makes a second engine of some kind for the cells alone.
    using Maker = std::function<std::unique_ptr<plane::PlaneEngine>(const World&, EngineKind)>;

    /// Without `make_cells` there is no full history, and so no proof.
    PlaneHistory(const Engine& whole, plane::PlaneEngine& cells, History& history, const Tiling& tiling,
                 Maker make_cells)
        : whole_(whole), cells_(cells), history_(history), tiling_(tiling), make_cells_(std::move(make_cells)) {}

    [[nodiscard]] plane::PlaneEngine& cells() const { return cells_; }
    [[nodiscard]] bool can_prove() const { return make_cells_ != nullptr; }

    /// These hear of all that the history does: of a start, and before it happens, of anything else.
    void hear_of_start();
    void hear_of(const std::shared_ptr<const Event>& event);
    /// Call it before the cells change.
    void open_full_history();
    /// Makes those patches exact that it can.
    void prove(const std::vector<Patch*>& inexact, const cpu::Threads& threads, const std::function<void()>& heartbeat);

    /// Whether all trails of a tile are known to be 0.
    [[nodiscard]] bool is_blank(int channel, const Box& tile);
    /// As those of Unbounded.
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel);
    [[nodiscard]] std::optional<EarlierMoment> earlier_moment();

private:
    /// Where the history can have left a trail.
    struct Footprint {
        std::int64_t revision = -1;
        /// If not, any place may still have a trail from before the history.
        bool is_complete = false;
        /// Whether a cell can have left one in another channel.
        bool is_coupled = false;
        /// From the oldest cells, and from the boxes.
        Index reach = 0;
        /// Where it has rained, or something has been written.
        PerChannel<std::vector<Box>> touched;

        [[nodiscard]] std::vector<int> sources_of(int channel) const {
            return is_coupled ? std::vector{0, 1, 2} : std::vector{channel};
        }
    };

    [[nodiscard]] const Footprint& footprint();
    [[nodiscard]] const World& world() const { return whole_.world(); }

    const Engine& whole_;
    plane::PlaneEngine& cells_;
    History& history_;
    const Tiling& tiling_;
    Footprint footprint_;
    Maker make_cells_;
    /// A start comes in many writes, so they are opened after the last.
    bool owes_full_history_ = true;
    std::optional<FullHistory> full_history_;
    /// Whether every world of the full history has. If not, the engine that has the cells now may be unable to run it.
    bool has_suited_hashlife_ = true;
    std::int64_t revision_without_proof_ = -1;
};

} // namespace chromalife::in_view
