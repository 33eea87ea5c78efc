#pragma once

#include "core/world/soup.hpp"
#include "engine/engine.hpp"

#include <functional>
#include <limits>

namespace chromalife {

/// How a packed engine cuts up a world. It sees any world as a sheet of rows, a volume's layers following one another.
/// The sheet is cut into bands of whole rows (in a volume, whole layers), and each band into tiles.
struct Plan {
    /// The world as a sheet: its width by all of its rows.
    Size sheet;
    /// A multiple of 128.
    Index tile_width = 0;
    Index band_rows = 0;
    /// The most generations that a tile's trails may lag behind. 1 without trails.
    int batch = 1;
    /// What it leaves of EngineOptions::most_bytes.
    std::int64_t spare_bytes = std::numeric_limits<std::int64_t>::max();

    [[nodiscard]] Index groups() const { return ceil_div(sheet.width, group_cells); }
    [[nodiscard]] Index columns() const { return ceil_div(sheet.width, tile_width); }
    [[nodiscard]] Index bands() const { return ceil_div(sheet.height, band_rows); }
    [[nodiscard]] Index tiles() const { return columns() * bands(); }
    /// The generations of cells that are kept: a batch, and the one before it. In a ring their number is even, so that
    /// cells of period 2 are right in every slot once they have been round it.
    [[nodiscard]] int slots() const { return batch == 0 ? 1 : static_cast<int>(round_up(batch + 1, 2)); }

    /// The slot that cells go back and forth with while no trail needs the ring.
    [[nodiscard]] static int partner_of(int slot) { return slot ^ 1; }

    [[nodiscard]] Box band(Index index) const;
    [[nodiscard]] Box tile(Index index) const;
    [[nodiscard]] std::vector<Index> tiles_touching(const Box& area) const;
};

/// The bit planes after the first, as StateCode has them. A two-state rule has none.
[[nodiscard]] int age_planes(const Rule& rule);

/// What a device offers an engine.
struct Capacity {
    std::int64_t free_bytes = 0;
    Index tile_width = 0;
    Index tile_height = 0;
    /// The usual height of a band without trails, which has no tiles to keep small.
    Index band_height = 0;
    /// The longest side of a tile that the device can hold.
    Index max_side = 0;
    /// The most that one band's ring should take.
    std::int64_t max_band_bytes = 0;
    /// All that the engine would allocate.
    std::function<double(const World&, const Plan&)> bytes_needed;
};

/// Picks the tiles and the deepest batch that leaves memory to spare, or throws as require_memory() does.
[[nodiscard]] Plan make_plan(const World& world, const EngineOptions& options, const Capacity& capacity);

/// The least memory that a world can run in.
using Footprint = std::function<double(const World&)>;
[[nodiscard]] Footprint least_footprint(const EngineOptions& options, const Capacity& capacity);

/// The side of the largest square or cube with the other settings of `world` that fits; 0 if none does.
[[nodiscard]] Index largest_side(World world, const Footprint& footprint, std::int64_t free_bytes);

/// Throws an InputError that names what is needed, what is free and what would fit, unless the world fits.
/// `other_way` ends the message.
void require_memory(const World& world, const Footprint& footprint, std::int64_t free_bytes,
                    std::string_view other_way = "");

} // namespace chromalife
