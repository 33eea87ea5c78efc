#pragma once

#include <array>
#include <cstdint>

namespace chromalife {

using PhiloxBlock = std::array<std::uint32_t, 4>;

inline constexpr std::uint32_t philox_rounds = 10;
inline constexpr std::array<std::uint32_t, 2> philox_factors{0xD2511F53, 0xCD9E8D57};
inline constexpr std::array<std::uint32_t, 2> philox_key_steps{0x9E3779B9, 0xBB67AE85};

/// Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel Random Numbers: As Easy as 1, 2, 3" (2011).
[[nodiscard]] constexpr PhiloxBlock philox(PhiloxBlock counter, std::uint64_t key) {
    auto key_low = static_cast<std::uint32_t>(key);
    auto key_high = static_cast<std::uint32_t>(key >> 32);
    for (std::uint32_t round = 0; round < philox_rounds; ++round) {
        const std::uint64_t first = std::uint64_t{philox_factors[0]} * counter[0];
        const std::uint64_t second = std::uint64_t{philox_factors[1]} * counter[2];
        counter = {static_cast<std::uint32_t>(second >> 32) ^ counter[1] ^ key_low, static_cast<std::uint32_t>(second),
                   static_cast<std::uint32_t>(first >> 32) ^ counter[3] ^ key_high, static_cast<std::uint32_t>(first)};
        key_low += philox_key_steps[0];
        key_high += philox_key_steps[1];
    }
    return counter;
}

} // namespace chromalife
