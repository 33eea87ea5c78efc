#include "core/world/forgetting.hpp"

#include <cmath>

namespace chromalife {

std::optional<std::int64_t> generations_to_forget(const World& world) {
    const double rise = world.v1;
    const double fade = world.v0;
    if (world.has_levels()) { // An afterglow falls until it meets its cell, wherever it started.
        const bool forgets = world.trail == TrailMode::state && fade * (1 << 16) >= 1;
        return forgets ? std::optional(round_up(std::llround(1.01 / fade) + 1, 32)) : std::nullopt;
    }
    if (world.trail != TrailMode::state || rise == 0 || fade == 0) { // Some still cells then keep their trails.
        return std::nullopt;
    }
    // Measured on Life: the slowest trails of a soup take a few times as long as one takes to rise and to fade.
    const double in_soup = 4.5 * (1 / rise + 1 / fade);
    // A blinker's tip moves by only the difference of the rates in two generations, unless one crosses the whole range.
    const double in_blinker = std::max(rise, fade) >= 1 ? 0 : 2.2 / std::abs(rise - fade);
    const double generations = std::max(in_soup, in_blinker);
    return generations <= 1 << 16 ? std::optional(round_up(std::llround(generations), 32)) : std::nullopt;
}

} // namespace chromalife
