#pragma once

#include "engine/cell_copy.hpp"
#include "engine/plane/engine_race.hpp"
#include "engine/unbounded.hpp"

namespace chromalife::plane {

/// The cells of an unbounded world, without trails: docs/reference/plane.md. Channels that are equal are stored and
/// stepped once.
class PlaneEngine final : public Engine, public Unbounded {
public:
    /// A rival takes over whenever it proves faster.
    PlaneEngine(const World& world, const EngineOptions& options, Storage storage, std::optional<Storage> rival);

    /// If it throws, the world is as it was.
    void advance(std::int64_t generations) override;
    [[nodiscard]] bool can_become(const World& world) const override;

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override {
        read_from_planes(world().rules[channel], channel, box, states);
    }
    void read_colors(const Sampling& sampling, std::span<Color> colors) override;
    [[nodiscard]] Box box_of_cells() override;
    [[nodiscard]] CellTree tree_of_cells(int channel) override { return cells_[channel]->tree(); }
    [[nodiscard]] Population population() override;
    [[nodiscard]] Method method() const override { return {.kind = storage_.kind}; }
    /// Of the box around the cells, as it is now.
    [[nodiscard]] double share_stepped() override;

    void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) override {
        cells_[channel]->load_plane(plane, area, groups);
    }
    [[nodiscard]] std::unique_ptr<CellCopy> make_cell_copy() override;
    /// A copy of the cells as they will be that many generations on, if nothing changes. They are made when first read,
    /// each channel by itself.
    [[nodiscard]] std::unique_ptr<CellCopy> copy_ahead(std::int64_t generations);
    [[nodiscard]] const SparseCells& cells(int channel) const { return *cells_[channel]; }

    void go_to(const Moment& moment) override;
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int /*channel*/) override { return std::nullopt; }
    void mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) override {
        cells_[channel]->mark_blocks(level, blocks, marks);
    }

private:
    /// What is shared is copied before it is written to.
    using Cells = PerChannel<std::shared_ptr<SparseCells>>;
    class Copy;

    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void sow() override;
    void adopt_rules() override { move_to(storage_); }

    [[nodiscard]] Cells empty_cells(const Storage& storage) const;
    void move_to(const Storage& storage);
    void share_equal_channels();
    void land_rain(Cells& cells, std::int64_t generation) const;
    void hold_race();

    std::function<void()> heartbeat_;
    Storage storage_;
    std::optional<Storage> rival_;
    EngineRace race_;
    /// Channels with one rule have the same empty cells, from which their others stem.
    Cells empty_;
    Cells cells_;
    std::int64_t generations_made_ = 0;
    double updates_made_ = 0;
    std::optional<std::pair<std::int64_t, Box>> bounds_at_revision_;
};

} // namespace chromalife::plane
