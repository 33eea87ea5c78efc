#pragma once

#include "core/rules/state_code.hpp"
#include "engine/engine.hpp"

#include <memory>

namespace chromalife {

namespace plane {
class SparseCells;
}

/// Room for one generation of an engine's cells, as bits. It must not outlive the engine.
class CellCopy : public CellSource {
public:
    explicit CellCopy(const Engine& engine) : world_(engine.world()) {}

    [[nodiscard]] static double bytes_needed(const World& world) {
        int planes = 0;
        for (const Rule& rule : world.rules) {
            planes += StateCode(rule).planes();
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

    void read_cells(int channel, const Box& box, std::span<std::uint8_t> states) final {
        read_from_planes(world_.rules[channel], channel, box, states);
    }

private:
    /// The engine's own, whose states never change.
    const World& world_;
};

/// A copy, and the generation that it holds.
struct Snapshot {
    std::unique_ptr<CellCopy> cells;
    std::int64_t generation = 0;
};

} // namespace chromalife
