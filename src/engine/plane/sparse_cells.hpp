#pragma once

#include "core/world/soup.hpp"
#include "engine/engine.hpp"

#include <memory>

namespace chromalife::plane {

/// One generation of one channel of an unbounded world, with the rule that it runs under. Empty space costs nothing.
/// Copies may share what they store, so all that stem from one are used by one thread at a time.
class SparseCells {
public:
    virtual ~SparseCells() = default;

    [[nodiscard]] virtual std::unique_ptr<SparseCells> clone() const = 0;
    /// `other` stems from the same empty cells.
    [[nodiscard]] virtual bool equals(const SparseCells& other) const = 0;

    /// The cells that many generations later. Throws Outgrown if they need more memory than there is, or pass
    /// max_coordinate. It calls `heartbeat` many times a second, and that may throw too. Neither harms any cells.
    [[nodiscard]] virtual std::unique_ptr<SparseCells> after(std::int64_t generations,
                                                             const std::function<void()>& heartbeat) const = 0;

    /// The cell updates that after() made to arrive at these.
    [[nodiscard]] virtual double updates_made() const { return 0; }

    /// As CellSource::load_plane().
    virtual void load_plane(int plane, const Box& area, std::span<CellGroup> groups) const = 0;
    /// Replaces the cells of any box.
    virtual void write(const Box& box, std::span<const std::uint8_t> states) = 0;

    [[nodiscard]] virtual CellTree tree() const = 0;
    /// Replaces all cells. Each state is one that the rule has.
    virtual void assign(const CellTree& tree) = 0;

    // These are about the cells that are not dead.

    /// Throws Outgrown if it does not fit.
    [[nodiscard]] virtual std::int64_t population() const = 0;
    /// The smallest box that holds them; empty if there are none.
    [[nodiscard]] virtual Box bounds() const = 0;
    [[nodiscard]] virtual bool has_cells_in(const Box& box) const = 0;
    /// As Unbounded::mark_blocks().
    virtual void mark_blocks(int level, const Box& blocks, std::span<std::uint8_t> marks) const = 0;
};

/// A way to store and step the cells of an unbounded world.
struct Storage {
    EngineKind kind;
    /// Empty cells of that world under that rule.
    std::function<std::unique_ptr<SparseCells>(const World&, const Rule&)> make_cells;
};

/// A byte for each cell of a box.
void read_states(const SparseCells& cells, const Rule& rule, const Box& box, std::span<std::uint8_t> states);

/// The squares of a grid that have a cell within `distance`, clipped to the world. Nothing if there are over `most`.
[[nodiscard]] std::optional<std::vector<Box>> squares_near_cells(const SparseCells& cells, const World& world,
                                                                 Index side, Index distance, Index most);

} // namespace chromalife::plane
