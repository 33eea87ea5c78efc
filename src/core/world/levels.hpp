#pragma once

#include "core/rules/state_code.hpp"
#include "core/world/rain.hpp"
#include "core/world/world.hpp"

#include <cstdint>
#include <functional>
#include <span>

/// The states that soups, rain and the brush put into a world, with levels or without. Stored scenes rely on them.
namespace chromalife {

/// `full` is the world's last level.
[[nodiscard]] constexpr float brightness(int level, int full) {
    return static_cast<float>(level) / static_cast<float>(full);
}

/// A level from 0 to `full` as one from 0 to `new_full`.
[[nodiscard]] constexpr std::uint8_t rescaled(int level, int full, int new_full = 255) {
    return static_cast<std::uint8_t>((level * new_full + full / 2) / full);
}

/// The trail of a cell that a soup, a pattern or the brush has just placed, under any rule.
[[nodiscard]] inline float placed_trail(const World& world, StateCode code, int state) {
    return world.has_levels() ? brightness(state, world.full_level()) : (code.is_alive(state) ? world.v1 : 0);
}

/// The state of the cells that a soup or a drop of rain brings to life. With levels it depends on the rule, and is 0 in
/// a channel that nothing feeds.
[[nodiscard]] std::uint8_t sown_state(const World& world, int channel);

/// What becomes of a cell that rain falls on.
[[nodiscard]] inline std::uint8_t rained_on(const World& world, std::uint8_t state, std::uint8_t sown) {
    return world.has_levels() ? std::max(state, sown) : sown;
}

/// A level for one block of a dab of the brush, from a random word.
[[nodiscard]] std::uint8_t lively_level(const World& world, int channel, std::uint32_t random);

/// Makes a channel's states fit for another world. Between a rule with levels and one without, a live cell is a full
/// one and a cell over half full is alive. A state that the new rule lacks is dead, but for a marked cell that is
/// alive.
void convert_states(std::span<std::uint8_t> states, const World& from, const World& to, int channel);

/// The states of a flat box of the soup.
void fill_with_soup(const World& world, int channel, const Box& box, std::span<std::uint8_t> levels);

/// Calls `land` with the rain that falls as `generation` is made, and its sown_state(). With levels, the creatures
/// of coupled channels need all of them, so there each drop falls into all three.
void for_each_sown_splash(const World& world, std::int64_t generation,
                          const std::function<void(const Splash&, std::uint8_t level)>& land);

} // namespace chromalife
