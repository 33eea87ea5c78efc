#pragma once

#include "core/world/world.hpp"
#include "engine/cells/lenia_gpu/tile.hpp"
#include "engine/cells/lenia_gpu/tiling.hpp"
#include "system/gl/queue.hpp"

namespace chromalife::lenia_gpu {

/// Copies the cells that are seen around each tile into its margin.
class Margins {
public:
    Margins(const World& world, const Tiling& tiling, Index radius);

    /// The world has the edges that it was made for.
    void fill(const World& world, std::span<const Tile> tiles, std::uint32_t tick, gl::ProgramCache& programs,
              gl::Queue& queue) const;

private:
    /// One side of a tile's margin, as far as one source fills it.
    struct Copy {
        Index tile;
        Index source;
        /// In the world, and beyond its edges.
        Box strip;
        /// Whether the copy before it is of another side, from the same source.
        bool may_overlap;
    };

    std::vector<Copy> copies_;
};

} // namespace chromalife::lenia_gpu
