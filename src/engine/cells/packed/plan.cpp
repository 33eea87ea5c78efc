#include "engine/cells/packed/plan.hpp"

#include "core/base/text.hpp"
#include "core/rules/state_code.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife {
namespace {

/// Views reduce a volume by up to this many layers, and no block may straddle two bands.
constexpr Index layer_multiple = 8;

/// What a batch may add to a world's memory. Rings take 12 bytes a cell, so only the padding of narrow rows comes near.
double most_for_batch(const World& world) {
    return std::max(128 * static_cast<double>(world.size.cells()), double{64 << 20});
}

/// The shortest length, a multiple of `unit`, that covers `total` in as few pieces as `longest` does.
Index even_share(Index total, Index longest, Index unit) {
    const Index pieces = ceil_div(total, std::max(unit, longest / unit * unit));
    return round_up(ceil_div(total, pieces), unit);
}

Plan lay_out(const World& world, const EngineOptions& options, const Capacity& capacity, int batch) {
    const Size size = world.size;
    const Index widest_tile = std::min(options.tile.value_or(capacity.tile_width), capacity.max_side);
    Plan plan{{size.width, size.rows()}, even_share(size.width, widest_tile, group_cells), 0, batch};

    const Index ring_bytes_per_row = plan.groups() * Index{sizeof(CellGroup)} * channel_count * plan.slots();
    const Index usual_height = world.has_trails() ? capacity.tile_height : capacity.band_height;
    const Index most_rows =
        std::min(std::max(capacity.max_side, usual_height), capacity.max_band_bytes / ring_bytes_per_row);
    if (world.dimensions() == 2) {
        plan.band_rows = even_share(size.height, std::min(most_rows, options.tile.value_or(usual_height)), group_cells);
    } else {
        const Index usual_rows = usual_height * std::min<Index>(capacity.tile_width, 4096) / plan.tile_width;
        const Index layers = std::min(options.tile.value_or(usual_rows / size.height), most_rows / size.height);
        plan.band_rows = even_share(size.depth, layers, layer_multiple) * size.height;
    }
    plan.band_rows = std::min(plan.band_rows, plan.sheet.height);
    return plan;
}

/// With its longest side as its width.
World on_its_side(World world) {
    Size& size = world.size;
    std::swap(size.width, size.depth > size.height ? size.depth : size.height);
    return world;
}

} // namespace

Box Plan::band(Index index) const {
    return intersection(whole(sheet), {{0, index * band_rows}, {sheet.width, band_rows}});
}

Box Plan::tile(Index index) const {
    return intersection(band(index / columns()), {{index % columns() * tile_width, 0}, {tile_width, sheet.height}});
}

std::vector<Index> Plan::tiles_touching(const Box& area) const {
    std::vector<Index> found;
    for (Index row = area.origin.y / band_rows; !area.empty() && row * band_rows < area.end().y; ++row) {
        for (Index column = area.origin.x / tile_width; column * tile_width < area.end().x; ++column) {
            found.push_back(row * columns() + column);
        }
    }
    return found;
}

int age_planes(const Rule& rule) {
    return StateCode(rule).planes() - 1;
}

Plan make_plan(const World& world, const EngineOptions& options, const Capacity& capacity) {
    const Footprint least = least_footprint(options, capacity);
    require_memory(world, least, options.share_of(capacity.free_bytes));
    // A batch only buys speed. Unless it was asked for, it leaves half of what is left to everyone else.
    const auto free = static_cast<double>(options.share_of(capacity.free_bytes));
    const double allowance =
        options.batch ? free : std::min((least(world) + free) / 2, least(world) + most_for_batch(world));
    for (int batch = world.has_trails() ? options.batch.value_or(max_batch) : 1;; --batch) {
        Plan plan = lay_out(world, options, capacity, batch);
        if (const double needed = capacity.bytes_needed(world, plan); batch == 1 || needed <= allowance) {
            plan.spare_bytes = options.share_of(plan.spare_bytes) - static_cast<std::int64_t>(needed);
            return plan;
        }
    }
}

Footprint least_footprint(const EngineOptions& options, const Capacity& capacity) {
    return [=](const World& world) { return capacity.bytes_needed(world, lay_out(world, options, capacity, 1)); };
}

Index largest_side(World world, const Footprint& footprint, std::int64_t free_bytes) {
    const bool volume = world.dimensions() == 3;
    const auto fits = [&](Index side) {
        world.size = {side, side, volume ? side : 1};
        return footprint(world) <= static_cast<double>(free_bytes);
    };
    Index side = 0;
    for (Index step = volume ? max_side_3d : max_side_2d; step > 0 && side < (volume ? max_side_3d : max_side_2d);
         step /= 2) {
        // Five binary digits make a round number, and leave some room for the free memory to change.
        if (step * 32 > side && fits(side + step)) {
            side += step;
        }
    }
    return side;
}

void require_memory(const World& world, const Footprint& footprint, std::int64_t free_bytes,
                    std::string_view other_way) {
    const double needed = footprint(world);
    const auto free = static_cast<double>(free_bytes);
    if (needed <= free) {
        return;
    }
    if (world.cut) {
        throw InputError(fmt::format(
            "a part of {} needs {} and its process has {}; use more machines or GPUs, or a smaller --size{}",
            to_string(world.size, world.dimensions()), format_bytes(needed), format_bytes(free),
            footprint(without_trails(world)) <= free ? " or --trail off" : ""));
    }
    if (const World turned = on_its_side(world); footprint(turned) <= std::min(free, needed / 2)) {
        const std::string size = to_string(turned.size, world.dimensions());
        throw InputError(fmt::format("{} needs {} and {} is free, since short rows are padded; try --size {}, which "
                                     "needs {}",
                                     to_string(world.size, world.dimensions()), format_bytes(needed),
                                     format_bytes(free), size, format_bytes(footprint(turned))));
    }
    const Index side = largest_side(world, footprint, free_bytes);
    throw InputError(fmt::format("{} needs {} and {} is free; {}{}{}", to_string(world.size, world.dimensions()),
                                 format_bytes(needed), format_bytes(free),
                                 side > 0 ? fmt::format("try --size {}", side) : "free some memory",
                                 footprint(without_trails(world)) <= free ? " or --trail off" : "", other_way));
}

} // namespace chromalife
