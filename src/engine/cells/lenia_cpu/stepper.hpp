#pragma once

#include "core/world/world.hpp"
#include "engine/cells/cpu/large_array.hpp"
#include "engine/cells/lenia_cpu/blocks.hpp"

#include <bitset>

namespace chromalife::lenia_cpu {

using ChannelSet = std::bitset<channel_count>;

/// What every block needs to know of a world's rules and edges.
struct Physics {
    explicit Physics(const World& world);

    /// The channels that may have cells next, in a block that has cells of those in `near` within reach.
    [[nodiscard]] ChannelSet affected_by(ChannelSet near) const;

    /// By their sources.
    PerChannel<std::vector<PairedKernel>> kernels;
    /// The channels that come alive in empty space.
    ChannelSet restless;
    int radius;
    Topology topology;
    /// Whether the channels run apart under one rule, so that equal cells have equal futures.
    bool are_alike;
    /// That of stepping one block, as cpu::Threads counts it.
    double work = 0;
};

/// Makes blocks of the next generation. Each thread has one.
class BlockStepper {
public:
    BlockStepper(const Physics& physics, const BlockGrid& grid);

    void step(Index block, ChannelSet near, const PerChannel<Levels>& present, PerChannel<Levels>& next);

private:
    void fill_window(Window& window, Index block, const Levels& levels) const;

    const Physics& physics_;
    const BlockGrid& grid_;
    PerChannel<Window> windows_;
    cpu::LargeArray<std::int32_t> scratch_;
    PerChannel<PerCell<std::int32_t>> changes_{};
};

} // namespace chromalife::lenia_cpu
