#pragma once

#include "core/world/world.hpp"

#include <optional>

namespace chromalife {

/// About how many generations the trails of a soup take to forget what they were: docs/internals/trails.md. Nothing
/// where some are likely never to. It is only a first guess, and whoever relies on forgetting proves it.
[[nodiscard]] std::optional<std::int64_t> generations_to_forget(const World& world);
/// Whether that is so few that rebuilding the trails of an unbounded world costs less than keeping them all. The cost
/// grows with the cube of the generations, and with levels a step is too dear for any.
[[nodiscard]] inline bool forgets_soon(const World& world) {
    return !world.has_levels() && generations_to_forget(world).value_or(max_generation) <= 512;
}

/// How soon trails come to rest over cells that repeat. Unlike generations_to_forget(), it holds for every trail.
struct TrailRest {
    /// The generations after which the trail of a still cell no longer changes. Nothing if that may take very long.
    std::optional<int> generations;
    /// Whether by then the trail of a cell of period 2 has that period too.
    bool includes_blinkers = false;
};

[[nodiscard]] TrailRest trail_rest(const World& world);

} // namespace chromalife
