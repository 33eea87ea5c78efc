#pragma once

#include "core/base/geometry.hpp"

namespace chromalife {

/// A cell or a block of cells as a view sees it.
struct Color {
    /// The color bytes.
    PerChannel<std::uint8_t> levels;
    /// In a volume, bit c is set where channel c has a cell that is not dead.
    std::uint8_t occupied;
    bool operator==(const Color&) const = default;
};

/// A request for colors: `box` in blocks of `factor` cells a side, a power of two up to 128.
/// The box starts on a block boundary, and ends on one or at the edge of the world.
struct Sampling {
    Box box;
    Index factor = 1;
    /// Whether blocks reach across layers and record `occupied`. If not, the box is one layer deep.
    bool volume = false;
    /// If not, a trail that is not stored shows as its cell.
    bool rebuilds = true;
    /// For read_far_colors() alone, whose blocks may be of any size, and start a row below a multiple of it.
    bool is_far = false;

    [[nodiscard]] Size blocks() const {
        return {ceil_div(box.size.width, factor), ceil_div(box.size.height, factor), ceil_div(box.size.depth, factor)};
    }
    /// The request for some of the blocks.
    [[nodiscard]] Sampling part(const Box& some) const {
        const auto [first, size] = some;
        const Box cells{
            {box.origin.x + first.x * factor, box.origin.y + first.y * factor, box.origin.z + first.z * factor},
            {size.width * factor, size.height * factor, size.depth * factor}};
        return {intersection(cells, box), factor, volume, rebuilds, is_far};
    }
    bool operator==(const Sampling&) const = default;
};

[[nodiscard]] constexpr std::uint8_t color_byte(float trail) {
    return static_cast<std::uint8_t>(trail * 255.0F);
}

/// The rounded mean of a block's color bytes.
[[nodiscard]] constexpr std::uint8_t mean_level(std::uint32_t sum, Index cells) {
    const auto count = static_cast<std::uint32_t>(cells);
    return static_cast<std::uint8_t>(count == 1 ? sum : (sum + count / 2) / count);
}

} // namespace chromalife
