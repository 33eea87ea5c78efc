#pragma once

#include "core/world/world.hpp"

namespace chromalife::discovery {

enum class Fate { dies, freezes, noise, lively };
inline constexpr std::array<std::string_view, 4> fate_names{"dies", "freezes", "noise", "lively"};

/// What became of a soup. Each measure is from 0 to 1, and is the mean of the channels.
struct Trial {
    /// The share of the world that is alive, or else empty, whichever is less.
    double cover = 0;
    /// The share of the cover that has moved after twelve generations, a multiple of most short periods.
    double motion = 0;
    /// The same for one generation.
    double flicker = 0;
    /// How unevenly life is spread over squares a few radii wide. Noise is even, and creatures are not.
    double patchiness = 0;
    /// Its author may want a still maze or even waves, so only a blank world is ruled out.
    bool is_of_program = false;

    [[nodiscard]] Fate fate() const;
    /// Above 0 only for a lively soup. Shapes that glide through open space score best.
    [[nodiscard]] double score() const;
};

/// Runs a small soup under the 2D rules of `world` for a few hundred generations, on one thread of the CPU. The soup
/// has the world's seed, and its kind and density if it has one that fills the world.
[[nodiscard]] Trial run_trial(const World& world);

} // namespace chromalife::discovery
