#pragma once

#include "core/rules/lenia.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

/// Lenia in whole numbers, which is what every engine runs. The tables are made with only those operations that IEEE
/// 754 rounds exactly, so they are the same on every machine. Stored scenes rely on every bit of them.
namespace chromalife {

/// Changes of a level are counted in parts of 2^-16.
inline constexpr int change_bits = 16;

/// One kernel, as it feeds one channel.
struct KernelTable {
    int source = 0;
    int target = 0;

    /// No cell further than this along either axis has any weight.
    int radius = 0;
    /// The weights at (x, y) from 0 to the radius, row by row. Each is for the four cells (±x, ±y), so a cell on an
    /// axis counts twice and the middle one four times. No sum of weighted levels reaches 2^31.
    std::vector<std::int16_t> quadrant;

    /// A sum is clamped to these, and every 2^shift sums from the lowest share one of the changes.
    std::int32_t lowest_sum = 0;
    std::int32_t highest_sum = 0;
    int shift = 0;
    std::vector<std::int32_t> changes;

    /// 0 beyond the radius.
    [[nodiscard]] std::int16_t weight(int x, int y) const {
        return x > radius || y > radius ? std::int16_t{0} : quadrant[y * (radius + 1) + x];
    }
    [[nodiscard]] std::int32_t change(std::int32_t sum) const {
        return changes[(std::clamp(sum, lowest_sum, highest_sum) - lowest_sum) >> shift];
    }
};

/// The kernels that feed each channel under its own rule, in the order of their sources.
[[nodiscard]] std::vector<KernelTable> kernel_tables(const PerChannel<Rule>& rules);

/// `change` is the sum of those of a channel's kernels.
[[nodiscard]] constexpr std::uint8_t next_level(int level, std::int32_t change) {
    return static_cast<std::uint8_t>(
        std::clamp(level + ((change + (1 << (change_bits - 1))) >> change_bits), 0, full_level));
}

[[nodiscard]] bool weighs_any_cell(const Lenia::Kernel& kernel, int radius);
/// The levels that a cell gains in a generation where all around it is empty.
[[nodiscard]] double change_in_void(const Lenia& lenia, int channel);

} // namespace chromalife
