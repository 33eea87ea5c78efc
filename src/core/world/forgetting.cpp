#include "core/world/forgetting.hpp"

#include <algorithm>
#include <cmath>

namespace chromalife {
namespace {

/// The pairs of generations after which any trail is one that they leave as it is, if each adds its change. Rounding
/// keeps trails in order, so the two that start from 0 and 1 enclose all others.
std::optional<int> pairs_to_rest(float first_change, float second_change, int most) {
    const auto after_pair = [=](float trail) {
        return std::clamp(std::clamp(trail + first_change, 0.0F, 1.0F) + second_change, 0.0F, 1.0F);
    };
    if (first_change == 0 && second_change == 0) {
        return 0;
    }
    float lower = 0;
    float upper = 1;
    for (int pairs = 1; pairs <= most; ++pairs) {
        lower = after_pair(lower);
        upper = after_pair(upper);
        if (lower == upper && after_pair(lower) == lower) {
            return pairs;
        }
    }
    return std::nullopt;
}

} // namespace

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

TrailRest trail_rest(const World& world) {
    constexpr int most_pairs = 1 << 14;
    const bool counts_still_cells = world.trail == TrailMode::state;
    // An afterglow rises at once.
    const std::optional<int> rising =
        counts_still_cells && !world.has_levels() ? pairs_to_rest(world.v1, world.v1, most_pairs) : 0;
    const std::optional<int> fading = counts_still_cells ? pairs_to_rest(-world.v0, -world.v0, most_pairs) : 0;
    if (!rising || !fading) {
        return {};
    }
    // Blinkers are few, so it is not worth waiting much longer for theirs.
    const int still = std::max(*rising, *fading);
    const std::optional<int> blinking = pairs_to_rest(world.v1, -world.v0, 2 * still + 32);
    // One more pair covers the other phase, and the generation before a transition.
    return {2 * (std::max(still, blinking.value_or(0)) + 1), blinking.has_value()};
}

} // namespace chromalife
