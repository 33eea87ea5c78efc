#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/cells/packed/cell_copy.hpp"
#include "engine/trails/patch_cache.hpp"

namespace chromalife::in_view {

/// Adds trails to a flat world whose engine runs without them. They are held in patches, and made on the CPU whichever
/// engine has the cells. A subclass decides which patches there are.
class PatchedEngine : public Engine {
public:
    void wait() final { cells_->wait(); }
    [[nodiscard]] bool can_become(const World& world) const override {
        return Engine::can_become(world) && cells_->can_become(without_trails(world));
    }

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) final {
        cells_->read_cells(channel, box, states);
    }
    void read_trails(int channel, const Box& box, std::span<float> trails) final;
    void read_colors(const Sampling& sampling, std::span<Color> colors) final;
    [[nodiscard]] Box bounds() final { return cells_->bounds(); }
    [[nodiscard]] CellTree read_tree(int channel) final { return cells_->read_tree(channel); }

    [[nodiscard]] DeviceImages* device_images() final { return nullptr; }
    [[nodiscard]] Method method() const final { return cells_->method(); }
    [[nodiscard]] Population population() final { return cells_->population(); }
    [[nodiscard]] std::optional<Census> poll_population() final { return cells_->poll_population(); }

protected:
    static constexpr std::array all_channels{0, 1, 2};

    /// `cells` runs without_trails(world), and is at its start.
    PatchedEngine(const World& world, const EngineOptions& options, std::unique_ptr<BitEngine> cells);

    /// Whether all trails of a tile that has no patch are known to be 0.
    [[nodiscard]] virtual bool is_blank(int channel, const Box& tile) = 0;
    /// Stores every patch that a box needs. It must be a band or less.
    virtual void make_patches(std::span<const int> channels, const Box& box) = 0;
    /// Makes those patches exact that it can, whatever that takes.
    virtual void prove(const std::vector<Patch*>& /*inexact*/) {}
    /// Hears of the trails that are read.
    virtual void count_as_given(int /*channel*/, const Patch& /*patch*/, const Box& /*box*/) {}

    /// Marks the stored patches that a box touches as looked at, and returns new ones for the rest that are not blank.
    [[nodiscard]] std::vector<Patch> missing_patches(std::span<const int> channels, const Box& box);
    /// The most generations that the patches should be taken through at once.
    [[nodiscard]] std::int64_t longest_run() const { return std::max<Index>(1, group_cells / world().radius()); }
    /// Takes the stored patches from the present generation, which `cells` hold, through the next ones.
    void fold_ahead(BitPlanes& cells, std::int64_t generations);

    std::unique_ptr<BitEngine> cells_;
    std::function<void()> heartbeat_;
    cpu::Threads threads_;
    Tiling tiling_;
    PatchCache patches_;
    /// For each channel, the first that has always been the same, whose patches serve for both.
    PerChannel<int> twins_ = all_channels;

private:
    /// The channels of each tile that a box touches; null where none is stored.
    [[nodiscard]] std::vector<const Patch*> stored_patches(std::span<const int> channels, const Box& box);
    [[nodiscard]] std::vector<const Patch*> give_out(std::span<const int> channels, const Box& box);
    void heed_proof(std::span<const Patch* const> patches, const Box& box);
    void color_patches(std::span<const Patch* const> patches, const Sampling& sampling, std::span<Color> colors) const;
};

} // namespace chromalife::in_view
