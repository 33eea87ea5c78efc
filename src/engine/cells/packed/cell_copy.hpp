#pragma once

#include "engine/cells/packed/plan.hpp"

#include <memory>
#include <span>

namespace chromalife {

namespace plane {
class SparseCells;
}

/// One generation of cells, a bit each.
class BitPlanes {
public:
    virtual ~BitPlanes() = default;

    /// The planes are those of StateCode.
    /// The area's x and width count groups, and in a volume its rows run through all layers.
    virtual void load_plane(int channel, int plane, const Box& area, std::span<CellGroup> groups) = 0;
};

/// Room for one generation of an engine's cells, on the engine's own device. It must not outlive the engine.
class CellCopy : public BitPlanes {
public:
    [[nodiscard]] static double bytes_needed(const World& world) {
        int planes = 0;
        for (const Rule& rule : world.rules) {
            planes += 1 + age_planes(rule);
        }
        // Rows are padded to eight groups at the most.
        return static_cast<double>(round_up(world.size.width, 8 * group_cells) * world.size.rows()) * planes / 8;
    }

    /// Copies the engine's present cells.
    virtual void take() = 0;
    /// Makes them its present cells again.
    virtual void put_back() = 0;
    /// Null unless the world is unbounded.
    [[nodiscard]] virtual const plane::SparseCells* sparse(int /*channel*/) { return nullptr; }
};

/// An engine whose cells can be read as bits and copied, which is all that it takes to rebuild their trails.
class BitEngine : public Engine, public BitPlanes {
public:
    /// It holds nothing until it is taken.
    [[nodiscard]] virtual std::unique_ptr<CellCopy> make_cell_copy() = 0;

protected:
    using Engine::Engine;
};

/// A copy, and the generation that it holds.
struct Snapshot {
    std::unique_ptr<CellCopy> cells;
    std::int64_t generation = 0;
};

} // namespace chromalife
