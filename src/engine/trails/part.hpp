#pragma once

#include "core/world/excerpt.hpp"
#include "engine/trails/patch.hpp"

#include <atomic>

namespace chromalife::in_view {

/// The unit of work: a box of a flat world, running by itself on the calling thread as an Excerpt. It has one channel,
/// or all of them if they run together.
class Part {
public:
    virtual ~Part() = default;

    [[nodiscard]] virtual std::unique_ptr<Part> clone() const = 0;
    [[nodiscard]] std::int64_t generation() const { return generation_; }

    /// Gives a patch in its box the trails of placed cells, or unknown ones.
    virtual void start(Patch& patch, bool is_placed) = 0;
    /// Makes generations with their rain and stencils, and folds them into patches that are up to date. It stops early
    /// if another thread sets `is_canceled`.
    virtual void run_until(std::int64_t end, std::span<Patch> patches, const std::atomic<bool>& is_canceled) = 0;
    /// Goes on in a world that is stored the same way.
    virtual void change(const World& world) = 0;
    /// As Engine::write_cells(), for any channel and box of the world.
    virtual void write_cells(int channel, const Box& box, std::span<const std::uint8_t> states) = 0;

protected:
    Part(const World& world, std::int64_t generation, const Box& box, Index halo)
        : world_(world), generation_(generation), excerpt_(world, box, halo) {}

    World world_;
    std::int64_t generation_;
    Excerpt excerpt_;
};

/// What a part is cut from.
struct PartSource {
    const World& world;
    std::int64_t generation;
    /// Those of that generation.
    CellSource& cells;
    /// It lasts for as many generations as it is radii wide.
    Index halo;
    /// Whether the channels run together at any time while it lasts.
    bool takes_all_channels;
};

/// These two take a box that starts on a group.
[[nodiscard]] std::unique_ptr<Part> make_bit_part(const PartSource& source, int channel, const Box& box);
[[nodiscard]] std::unique_ptr<Part> make_level_part(const PartSource& source, const Box& box);

} // namespace chromalife::in_view
