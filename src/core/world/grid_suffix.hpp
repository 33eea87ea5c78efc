#pragma once

#include "core/world/edges.hpp"

/// Golly's way to state a size and edges after a rule, such as ":K30*+1,20".
namespace chromalife {

/// What a suffix says.
struct BoundedGrid {
    /// An infinite side is 0.
    Size size;
    Edges edges;
    bool operator==(const BoundedGrid&) const = default;
};

/// Whether a text starts as a suffix does, with its colon or without.
[[nodiscard]] bool is_grid_suffix(std::string_view text);

/// Reads what follows the colon in `text`, or all of it if it has none, and reduces a shift as Golly does. Throws an
/// InputError that calls the text `subject`.
[[nodiscard]] BoundedGrid parse_grid_suffix(std::string_view text, std::string_view subject);

/// As Golly spells it, colon included. The infinite plane has none.
[[nodiscard]] std::string grid_suffix(Size size, const Edges& edges);

} // namespace chromalife
