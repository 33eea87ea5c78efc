#pragma once

#include "core/base/geometry.hpp"

#include <vector>

namespace chromalife::lenia_gpu {

/// How a world is cut into square tiles, which are numbered row by row. Those at its far edges are smaller.
class Tiling {
public:
    Tiling(Size world, Index side) : world_(whole(world)), side_(side), squares_(squares_touching(world_, side)) {}

    [[nodiscard]] Index count() const { return squares_.size.cells(); }
    [[nodiscard]] Box box(Index tile) const;
    [[nodiscard]] std::vector<Index> touching(const Box& cells) const;
    [[nodiscard]] double bytes_needed(bool has_trails) const;

private:
    Box world_;
    Index side_;
    Box squares_;
};

} // namespace chromalife::lenia_gpu
