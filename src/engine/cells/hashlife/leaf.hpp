#pragma once

#include "core/rules/state_code.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace chromalife::hashlife {

inline constexpr int leaf_level = 4;
inline constexpr int leaf_side = 1 << leaf_level;

/// One bit of each of 16x16 cells.
struct alignas(32) LeafPlane {
    /// Each word has an even row in its low half and the next row in its high half. The lowest bit is leftmost.
    std::array<std::uint32_t, leaf_side / 2> words;

    [[nodiscard]] std::uint32_t row(int y) const { return words[y / 2] >> (y % 2 * leaf_side) & 0xffff; }
    bool operator==(const LeafPlane&) const = default;
};

/// Its planes are those of StateCode.
using Leaf = std::span<const LeafPlane>;

inline constexpr int max_planes = 9;
/// Room for a leaf of any rule.
using LeafBuffer = std::array<LeafPlane, max_planes>;

/// The cells that are not dead.
[[nodiscard]] inline LeafPlane occupied(Leaf leaf) {
    LeafPlane all{};
    for (const LeafPlane& plane : leaf) {
        for (std::size_t i = 0; i < all.words.size(); ++i) {
            all.words[i] |= plane.words[i];
        }
    }
    return all;
}

[[nodiscard]] inline std::uint8_t state_at(Leaf leaf, StateCode code, int x, int y) {
    std::uint32_t bits = 0;
    for (std::size_t plane = 0; plane < leaf.size(); ++plane) {
        bits |= (leaf[plane].row(y) >> x & 1) << plane;
    }
    return code.state_of(bits);
}

/// Replaces cells of row `y`, from column `x` on.
inline void set_states(std::span<LeafPlane> leaf, StateCode code, int x, int y, std::span<const std::uint8_t> states) {
    const int first = y % 2 * leaf_side + x;
    for (std::size_t plane = 0; plane < leaf.size(); ++plane) {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < states.size(); ++i) {
            bits |= (code.bits_of(states[i]) >> plane & 1) << i;
        }
        std::uint32_t& word = leaf[plane].words[y / 2];
        word = (word & ~(((1U << states.size()) - 1) << first)) | bits << first;
    }
}

} // namespace chromalife::hashlife
