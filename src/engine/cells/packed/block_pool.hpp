#pragma once

#include "core/base/geometry.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace chromalife::plane {

/// A tile is a square of cells that is a word wide.
inline constexpr Index tile_side = 64;
/// Its rows, plane after plane.
using Tile = std::vector<std::uint64_t>;

struct ByRows {
    bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};
/// By their columns and rows. None is empty.
using Tiles = std::map<Point, Tile, ByRows>;

/// Keeps one channel of the infinite plane as blocks, and steps only those that are awake: docs/internals/sleep.md. It
/// knows which those are for as long as it holds the cells, so it is handed on from each generation to the next.
class BlockPool {
public:
    /// What a pool has done.
    struct Progress {
        std::int64_t generations = 0;
        double updates = 0;
    };

    virtual ~BlockPool() = default;

    /// Makes at most that many generations of `tiles`, and if any, puts the last into `later`. It makes fewer or none
    /// where pages are faster, or it has no room. If it has made all that it was last asked for, it goes on from the
    /// cells that it holds.
    [[nodiscard]] virtual Progress advance(const Tiles& tiles, std::int64_t generations, Tiles& later,
                                           const std::function<void()>& heartbeat) = 0;
    /// Tells that the cells have changed without it.
    virtual void let_go() = 0;
    /// Tells what pages have made in its place.
    virtual void note_pages(const Progress& /*made*/) {}
};

} // namespace chromalife::plane
