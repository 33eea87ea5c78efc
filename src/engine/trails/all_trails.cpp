#include "engine/trails/all_trails.hpp"

#include "core/world/extent.hpp"

#include <utility>

namespace chromalife::in_view {
namespace {

[[noreturn]] void outgrow_memory() {
    throw Outgrown("the pattern's trails have outgrown the memory; --keep-trails view and --trail off need far less");
}

} // namespace

AllTrails::AllTrails(StoreOwner owner, const EngineOptions& options, Index kept_cells)
    : PatchStore(std::move(owner), options, kept_cells), plane_(dynamic_cast<plane::PlaneEngine&>(owner_.cells)) {
    cover_cells(0);
}

Patch& AllTrails::patch_of(int channel, const Box& tile) {
    if (Patch* const stored = patches_.look_at(channel, tile, generation())) {
        return *stored;
    }
    if (!patches_.has_room_for(1)) {
        outgrow_memory();
    }
    Patch patch(channel, tile);
    patch.start(plane_, world(), true);
    patches_.add(std::move(patch), generation());
    return *patches_.look_at(channel, tile, generation());
}

void AllTrails::cover_cells(Index distance) {
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto tiles = plane::squares_near_cells(plane_.cells(channel), world(), tiling_.tile.width, distance,
                                                     channel_count * tiling_.most_tiles);
        if (!tiles) {
            outgrow_memory();
        }
        for (const int fed : all_channels) {
            if (fed == channel || (distance > 0 && world().rules[fed].reads_beyond(fed))) {
                std::ranges::for_each(*tiles, [&](const Box& tile) { patch_of(fed, tile); });
            }
        }
    }
}

std::int64_t AllTrails::begin_run(std::int64_t generations) {
    const std::int64_t run = std::min(generations, longest_run());
    const Index reach = run * world().radius();
    cover_cells(reach);
    if (world().rain > 0) {
        for (const Box& tile : tiling_.tiles_touching(surroundings(world(), whole(world().size), reach))) {
            std::ranges::for_each(all_channels, [&](int channel) { patch_of(channel, tile); });
        }
    }
    const std::int64_t now = generation();
    patches_.drop_if([&](const Patch& patch, std::int64_t needed) { return needed < now && patch.is_dark(); });
    // The trails follow only once the cells have not outgrown anything.
    before_run_ = plane_.make_cell_copy();
    before_run_->take();
    return run;
}

void AllTrails::end_run(std::int64_t generations) {
    fold_ahead(*std::exchange(before_run_, nullptr), generation() - generations, generations);
}

void AllTrails::hear_of_start(const Moment* /*moment*/) {
    patches_.clear();
    cover_cells(0);
}

void AllTrails::hear_of_cells(int channel, const Box& box, std::span<const std::uint8_t> /*states*/) {
    std::ranges::for_each(tiling_.tiles_touching(box), [&](const Box& tile) { patch_of(channel, tile); });
}

void AllTrails::put_trails(int channel, const Box& box, std::span<const float> trails) {
    std::ranges::for_each(tiling_.tiles_touching(box),
                          [&](const Box& tile) { patch_of(channel, tile).write(box, trails); });
}

std::optional<std::vector<Box>> AllTrails::trail_boxes(int channel) {
    std::vector<Box> boxes;
    patches_.for_each([&](const Patch& patch) {
        if (patch.channel() == channel) {
            boxes.push_back(patch.box());
        }
    });
    return boxes;
}

} // namespace chromalife::in_view
