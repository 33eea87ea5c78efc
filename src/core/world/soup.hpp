#pragma once

#include "core/base/philox.hpp"
#include "core/world/world.hpp"

namespace chromalife {

/// Cells are drawn and packed in groups of 128 along a row. Cell x is bit x % 32 of word x / 32 % 4.
inline constexpr Index group_cells = 128;
using CellGroup = std::array<std::uint32_t, 4>;

/// Keeps the uses of the generator apart. It goes into the top byte of the counter's last word.
enum class Stream : std::uint32_t {
    cells = 0,
    patches = 1 << 24,
    rain_places = 2 << 24,
    rain_cells = 3 << 24,
    states = 4 << 24,
    emitted = 5 << 24,
    programs = 6 << 24
};

/// A probability out of 2^31, so that certainty fits in a word.
using Chance = std::uint32_t;
[[nodiscard]] Chance chance_of(double probability);

/// Whether a cell's own random number is below `chance`.
[[nodiscard]] bool drawn_alive(std::uint64_t seed, int channel, Point cell, Chance chance);

/// The state, from 1, that a live cell of a soup has under a table.
[[nodiscard]] std::uint8_t drawn_state(std::uint64_t seed, int channel, Point cell, int states);

/// One channel's soup in whole numbers, as every engine evaluates it. docs/internals/generator.md defines it, for good.
struct SoupRecipe {
    SoupRecipe(const World& world, int channel_index);

    /// Where a cell of a slab lies in the whole world. In any other world it is that cell.
    [[nodiscard]] Point in_whole(Point cell) const { return {cell.x, cell.y + offset.y, cell.z + offset.z}; }
    [[nodiscard]] bool alive(Point cell) const {
        return drawn_alive(seed, channel, in_whole(cell), chance_at(in_whole(cell)));
    }
    /// The same for the 128 cells from `first`, whose x is a multiple of 128, at the cost of about four.
    [[nodiscard]] CellGroup group(Point first) const;

    std::uint64_t seed;
    int channel;
    /// In the whole world. All outside is dead.
    Box box;
    Point offset;
    /// The side of a patch, or 0 where the chance is `lowest` everywhere.
    Index patch = 0;
    Chance lowest = 0;
    /// How far a patch's chance may lie above the lowest.
    Chance spread = 0;

private:
    [[nodiscard]] Chance chance_at(Point cell) const;
};

} // namespace chromalife
