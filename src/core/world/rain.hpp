#pragma once

#include "core/world/world.hpp"

#include <functional>

namespace chromalife {

/// Up to 32 cells along a row that rain brings to life: bit i stands for the cell i to the right of `first`,
/// whose x is a multiple of 32.
struct Splash {
    int channel;
    Point first;
    std::uint32_t cells;
};

template <typename Visit>
void for_each_wet_cell(const Splash& splash, Visit visit) {
    for (int bit = 0; bit < 32; ++bit) {
        if ((splash.cells >> bit & 1) != 0) {
            visit(Point{splash.first.x + bit, splash.first.y, splash.first.z});
        }
    }
}

using Land = std::function<void(const Splash&)>;
using IsWanted = std::function<bool(int channel, const Box&)>;

/// Calls `land` with the rain that falls as `generation` is made, and the cells that an emitter adds. Splashes may
/// overlap, and miss whatever a mask closes. docs/internals/generator.md defines the rain, for good.
void for_each_splash(const World& world, std::int64_t generation, const Land& land);
/// The same for only those drops for whose channel and box `is_wanted` says so. Not for a slab.
void for_each_splash(const World& world, std::int64_t generation, const IsWanted& is_wanted, const Land& land);

} // namespace chromalife
