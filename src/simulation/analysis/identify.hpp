#pragma once

#include "simulation/analysis/cycle_finder.hpp"

namespace chromalife::analysis {

enum class Fate { still_life, oscillator, spaceship, dies, unsettled };
inline constexpr std::array<std::string_view, 5> fate_names{"still life", "oscillator", "spaceship", "dies",
                                                            "unsettled"};

/// How far a pattern is run unless the user says.
inline constexpr std::int64_t usual_generations_to_identify = 100'000;

struct Identity {
    Fate fate;
    /// Where the cycle starts, or the last cell is gone, or the search ended.
    std::int64_t generation;
    /// In that generation.
    std::int64_t population;
    /// None if it dies or is unsettled.
    std::optional<Cycle> cycle;
    /// None unless it settles under a flat rule of two states, clear of any edge.
    std::optional<std::string> apgcode;
};

/// What becomes of the red channel within `most` generations. Without that number it is the usual one, or fewer for a
/// pattern that keeps growing. The simulator stays where it is.
[[nodiscard]] Identity identify(const Simulator& original, std::optional<std::int64_t> most, Heartbeat heartbeat);
/// The same for a pattern by itself, on the plane if its rule can run there, in about that many seconds at most.
[[nodiscard]] Identity identify_briefly(const std::string& rle, const Rule& rule, double seconds);

[[nodiscard]] std::string_view to_string(Fate fate);
/// "oscillator of period 2 from generation 0: 3 cells, xp2_7".
[[nodiscard]] std::string to_string(const Identity& identity);

} // namespace chromalife::analysis
