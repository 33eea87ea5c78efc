#pragma once

#include "core/base/geometry.hpp"

namespace chromalife {

/// What lies beyond the sides of a world, whatever its size. docs/internals/model.md defines each kind.
struct Edges {
    enum class Kind { wrap, dead, infinite, klein, cross, sphere };
    enum class Along { neither, x, y };

    /// Those that have a plain name.
    static const Edges wrap, dead, infinite, klein, cross, sphere;

    Kind kind = Kind::wrap;
    /// The direction in which a Klein bottle's seam is reversed, or a torus's is shifted. Along x, that is the seam
    /// between the top and the bottom.
    Along seam = Along::neither;
    /// In cells, along the seam. A Klein bottle's is 0 or 1.
    Index shift = 0;
    /// The direction in which a world that otherwise wraps or is dead has no ends.
    Along endless = Along::neither;

    /// Whether a cell that crosses an edge may come back elsewhere than straight opposite. A shift counts.
    [[nodiscard]] constexpr bool is_twisted() const { return seam != Along::neither || has_pinched_corners(); }
    /// Whether a corner is joined to itself. What lies there is defined only one cell out.
    [[nodiscard]] constexpr bool has_pinched_corners() const { return kind == Kind::cross || kind == Kind::sphere; }
    bool operator==(const Edges&) const = default;
};

inline constexpr Edges Edges::wrap{Kind::wrap};
inline constexpr Edges Edges::dead{Kind::dead};
inline constexpr Edges Edges::infinite{Kind::infinite};
inline constexpr Edges Edges::klein{Kind::klein, Along::x};
inline constexpr Edges Edges::cross{Kind::cross};
inline constexpr Edges Edges::sphere{Kind::sphere};

/// Of each kind.
inline constexpr std::array<std::string_view, 6> edges_names{"wrap", "dead", "infinite", "klein", "cross", "sphere"};

/// A plain name, or one with a detail: "wrap:x+5", "klein:y", "klein:x+1" or "dead:infinite-y".
[[nodiscard]] std::string to_string(const Edges& edges);
/// Reads that. Throws an InputError with the forms that there are.
[[nodiscard]] Edges parse_edges(std::string_view text);

} // namespace chromalife
