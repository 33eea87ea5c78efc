#pragma once

#include "engine/trails/patch_store.hpp"

namespace chromalife::in_view {

/// A world as two halves: an engine that runs its cells without trails, and a store that keeps those in patches.
class ComposedEngine final : public Engine, private Unbounded {
public:
    using StoreMaker = std::function<std::unique_ptr<PatchStore>(StoreOwner)>;

    /// `cells` runs without_trails(world), and is at its start.
    ComposedEngine(const World& world, std::unique_ptr<Engine> cells, const StoreMaker& make_store);

    void advance(std::int64_t generations) override;
    void wait() override { cells_->wait(); }
    [[nodiscard]] bool can_become(const World& world) const override;
    void set_generation(std::int64_t generation) override;
    [[nodiscard]] Method method() const override { return cells_->method(); }
    [[nodiscard]] double share_stepped() override { return cells_->share_stepped(); }

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) override {
        cells_->read_cells(channel, box, states);
    }
    void read_colors(const Sampling& sampling, std::span<Color> colors) override {
        trails_->read_colors(sampling, colors);
    }
    [[nodiscard]] Population population() override { return cells_->population(); }
    [[nodiscard]] std::optional<Census> poll_population() override { return cells_->poll_population(); }

private:
    void replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) override;
    void sow() override;
    void adopt_rules() override { pass_on_world(); }
    void adopt_rates() override { pass_on_world(); }
    /// Engine::change() tells of no new seed, so this also comes before anything that depends on one.
    void pass_on_world();

    void go_to(const Moment& moment) override;
    [[nodiscard]] Box box_of_cells() override { return cells_->bounds(); }
    [[nodiscard]] CellTree tree_of_cells(int channel) override { return cells_->read_tree(channel); }
    void mark_blocks(int channel, int level, const Box& blocks, std::span<std::uint8_t> marks) override {
        cells_->unbounded()->mark_blocks(channel, level, blocks, marks);
    }
    [[nodiscard]] std::optional<std::vector<Box>> trail_boxes(int channel) override {
        return trails_->trail_boxes(channel);
    }
    [[nodiscard]] std::optional<EarlierMoment> earlier_moment() override { return trails_->earlier_moment(); }

    std::unique_ptr<Engine> cells_;
    std::unique_ptr<PatchStore> trails_;
};

} // namespace chromalife::in_view
