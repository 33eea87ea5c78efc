#pragma once

#include "simulation/analysis/census.hpp"
#include "simulation/analysis/cycle_finder.hpp"

namespace chromalife::analysis {

enum class Fate { still_life, oscillator, spaceship, dies, settles, gun, puffer, unsettled };
inline constexpr std::array<std::string_view, 8> fate_names{"still life", "oscillator", "spaceship", "dies",
                                                            "settles",    "gun",        "puffer",    "unsettled"};

/// What a pattern becomes, as docs/reference/census.md defines it.
struct Identity {
    Fate fate;
    /// Where the cycle starts, or it has become its objects, or the search ended.
    std::int64_t generation;
    /// In that generation.
    std::int64_t population;
    /// That of the whole, or of a gun's or a puffer's core.
    std::optional<Cycle> cycle{};
    /// None unless the whole repeats or dies under a flat rule of two states, clear of any edge.
    std::optional<std::string> apgcode{};
    std::optional<Tally> census{};
};

/// Of live cells that repeat as a whole.
[[nodiscard]] inline Fate fate_of(const Cycle& cycle) {
    return cycle.displacement != Point{} ? Fate::spaceship : (cycle.period > 1 ? Fate::oscillator : Fate::still_life);
}

[[nodiscard]] std::string_view to_string(Fate fate);
/// "oscillator of period 2 from generation 0: 3 cells, xp2_7".
[[nodiscard]] std::string to_string(const Identity& identity);

} // namespace chromalife::analysis
