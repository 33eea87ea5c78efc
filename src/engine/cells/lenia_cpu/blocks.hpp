#pragma once

#include "core/world/topology.hpp"
#include "engine/cells/lenia_cpu/kernels.hpp"
#include "system/platform/pages.hpp"

#include <cstdint>
#include <vector>

namespace chromalife::lenia_cpu {

/// How a world is cut into blocks, which are numbered row by row. Those at its far edges stick out.
class BlockGrid {
public:
    explicit BlockGrid(Size world) : world_(whole(world)), squares_(squares_touching(world_, block_side)) {}

    [[nodiscard]] Index count() const { return squares_.size.cells(); }
    [[nodiscard]] Box box(Index block) const {
        return cells_of_squares({{block % squares_.size.width, block / squares_.size.width}, {1, 1}}, block_side);
    }
    [[nodiscard]] Index block_at(Point cell) const {
        return squares_.offset_of({cell.x / block_side, cell.y / block_side});
    }
    [[nodiscard]] Box part_in_world(Index block) const { return intersection(box(block), world_); }

    /// Calls `visit(block, part)` for each block's part of a box that lies in the world.
    template <typename Visit>
    void for_each_part(const Box& cells, Visit visit) const {
        for_each_cell(squares_touching(cells, block_side), [&](Point square) {
            visit(squares_.offset_of(square), intersection(cells, cells_of_squares({square, {1, 1}}, block_side)));
        });
    }

    /// The same for a box that may reach past the edges, as `visit(block, part, image)`. The image says where in the
    /// box the part is seen.
    template <typename Visit>
    void for_each_part_seen(const Box& places, const Topology& topology, Visit visit) const {
        topology.for_each_image(places, [&](const WorldImage& image) {
            for_each_part(image.cells(), [&](Index block, const Box& part) { visit(block, part, image); });
        });
    }

private:
    Box world_;
    Box squares_;
};

/// A value for each cell of one channel, block after block. They start as 0, and take no memory until they are touched.
template <typename Value>
class Blocks {
public:
    Blocks() = default;
    explicit Blocks(const BlockGrid& grid) : pages_(platform::take_pages(grid.count() * sizeof(PerCell<Value>))) {}

    [[nodiscard]] PerCell<Value>& operator[](Index block) const {
        return static_cast<PerCell<Value>*>(pages_.get())[block];
    }

private:
    platform::Pages pages_;
};

/// One generation of one channel.
struct Levels {
    Levels() = default;
    explicit Levels(const BlockGrid& grid) : blocks(grid), occupied(grid.count()) {}

    /// Call it after writing to a block. It also clears what sticks out of the world.
    void survey(const BlockGrid& grid, Index block);
    void clear(Index block);

    Blocks<std::uint8_t> blocks;
    /// For each block, a box that holds all of its cells above 0.
    std::vector<Box> occupied;
};

} // namespace chromalife::lenia_cpu
