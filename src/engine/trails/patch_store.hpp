#pragma once

#include "engine/cells/cpu/threads.hpp"
#include "engine/trails/patch_cache.hpp"
#include "engine/unbounded.hpp"

namespace chromalife::in_view {

/// The world that a PatchStore serves.
struct StoreOwner {
    Engine& whole;
    /// It runs the same world without trails.
    Engine& cells;
    /// Tells `whole` that some trails have changed.
    std::function<void()> revise;
};

/// Keeps the trails of a flat world whose engine runs without them, in patches that are made on the CPU. A subclass
/// decides which patches there are. A ComposedEngine tells it of all that happens to the cells.
class PatchStore : public TrailStore {
public:
    void get_trails(int channel, const Box& box, std::span<float> trails) final;
    void read_colors(const Sampling& sampling, std::span<Color> colors);

    /// Returns how many of the generations the cells are to make at once. One of the next two follows.
    [[nodiscard]] virtual std::int64_t begin_run(std::int64_t generations) = 0;
    virtual void end_run(std::int64_t generations) = 0;
    /// The cells have failed to make them.
    virtual void abandon_run() = 0;

    /// This comes before the cells are written, and the rest after what they tell of.
    virtual void hear_of_cells(int channel, const Box& box, std::span<const std::uint8_t> states) = 0;
    /// `moment` is null after a soup.
    virtual void hear_of_start(const Moment* moment) = 0;
    virtual void hear_of_generation() {}
    virtual void hear_of_world() {}
    [[nodiscard]] virtual bool can_serve(const World& /*world*/) const { return true; }

    /// As those of Unbounded.
    [[nodiscard]] virtual std::optional<std::vector<Box>> trail_boxes(int channel) = 0;
    [[nodiscard]] virtual std::optional<EarlierMoment> earlier_moment() { return std::nullopt; }

protected:
    static constexpr std::array all_channels{0, 1, 2};

    PatchStore(StoreOwner owner, const EngineOptions& options, Index kept_cells);

    [[nodiscard]] const World& world() const { return owner_.whole.world(); }
    [[nodiscard]] std::int64_t generation() const { return owner_.cells.generation(); }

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
    /// Takes the stored patches from generation `first`, which `cells` hold, through the next ones.
    void fold_ahead(CellSource& cells, std::int64_t first, std::int64_t generations);

    StoreOwner owner_;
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
