#pragma once

#include "core/world/world.hpp"

/// The one table of what runs where. Every such refusal, and the table in docs/reference/limits.md, comes from it.
namespace chromalife {

/// A way to run a world that not every world suits.
enum class Way {
    seam,
    pinched_corners,
    infinite_edges,
    stencils,
    trails_in_view,
    processes,
    hashlife,
    textbook,
    fragment_shaders
};

[[nodiscard]] bool suits(const World& world, Way way);
/// What does not suit it, and what to do instead. Empty if all does.
[[nodiscard]] std::string why_not(const World& world, Way way);
/// Throws that as an InputError.
void check_suits(const World& world, Way way);

/// Whether a pattern that names no grid is put on the plane. Creatures with levels were found on a torus, and keep it.
[[nodiscard]] inline bool belongs_on_plane(const World& world) {
    return suits(world, Way::infinite_edges) && !world.has_levels();
}

/// The table, in Markdown.
[[nodiscard]] std::string support_table();

} // namespace chromalife
