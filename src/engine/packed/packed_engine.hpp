#pragma once

#include "engine/packed/plan.hpp"

namespace chromalife {

/// What the two tuned engines share: bit-packed cells in a ring of generations, and trails that are folded late.
///
/// Trails never feed back into cells. So a step touches only bits, and a tile's trails absorb the generations in the
/// ring when they are seen or read, or when the ring is about to overwrite one that they need.
///
/// An `area` is a box on the plan's sheet.
class PackedEngine : public Engine {
public:
    [[nodiscard]] const Plan& plan() const { return plan_; }
    /// The generations that a tile's trails have yet to absorb.
    [[nodiscard]] int pending_generations(Index tile) const { return pending_[tile]; }

    void advance(std::int64_t generations) final;
    void finish() final;
    [[nodiscard]] Method method() const override { return {.batch = plan_.batch}; }

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) final;
    void read_trails(int channel, const Box& box, std::span<float> trails) final;

protected:
    PackedEngine(const World& world, const Plan& plan) : Engine(world), plan_(plan), pending_(plan.tiles()) {}

    /// The ring's slot for the generation `offset` after the present one.
    [[nodiscard]] int slot(int offset = 0) const { return static_cast<int>(wrapped(head_ + offset, plan_.slots())); }
    /// The rows of the sheet from a box's first to its last.
    [[nodiscard]] Box area_around(const Box& box) const;
    /// The most generations that step() is asked for at once.
    [[nodiscard]] int longest_run() const;
    void fold_late(const Box& area);
    void mark_folded(Index tile) { pending_[tile] = 0; }

    /// Makes generations and returns the slot of the last. With trails they fill the next slots, which are free.
    [[nodiscard]] virtual int step(int generations) = 0;
    /// Adds the present generation's rain to the present slot.
    virtual void land_rain() = 0;
    /// Brings the trails of these tiles up to date.
    virtual void fold(std::span<const Index> tiles) = 0;

    /// Plane 0 holds the live cells, and the others the age of the dying ones: their state less one.
    /// Here the area's x and width count groups.
    virtual void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) = 0;
    virtual void store_plane(int channel, int plane, const Box& area, std::span<const CellGroup> groups) = 0;
    virtual void load_trails(int channel, const Box& area, std::span<float> trails) = 0;
    virtual void store_trails(int channel, const Box& area, std::span<const float> trails) = 0;

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) final;
    void replace_trails(int channel, const Box& box, std::span<const float> trails) final;
    void fold_now(std::vector<Index> tiles);
    void make_room(int generations);
    /// Calls `visit(area, values)` for each part of a box that is contiguous on the sheet.
    template <typename Value, typename Visit>
    void for_each_area(const Box& box, std::span<Value> values, Visit visit) const;

    Plan plan_;
    std::vector<int> pending_;
    int head_ = 0;
};

} // namespace chromalife
