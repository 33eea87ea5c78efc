#include "engine/trails/all_trails_engine.hpp"

#include "core/world/extent.hpp"

namespace chromalife::in_view {
namespace {

[[noreturn]] void outgrow_memory() {
    throw Outgrown("the pattern's trails have outgrown the memory; --keep-trails view and --trail off need far less");
}

} // namespace

AllTrailsEngine::AllTrailsEngine(const World& world, const EngineOptions& options,
                                 std::unique_ptr<plane::PlaneEngine> cells)
    : PatchedEngine(world, options, std::move(cells)) {
    cover_cells(0);
}

Patch& AllTrailsEngine::patch_of(int channel, const Box& tile) {
    if (Patch* const stored = patches_.look_at(channel, tile, generation())) {
        return *stored;
    }
    if (!patches_.has_room_for(1)) {
        outgrow_memory();
    }
    Patch patch(channel, tile);
    patch.start_placed(patch.live_cells_in(*cells_).data(), world().v1);
    patches_.add(std::move(patch), generation());
    return *patches_.look_at(channel, tile, generation());
}

void AllTrailsEngine::cover_cells(Index distance) {
    for (int channel = 0; channel < channel_count; ++channel) {
        const auto tiles = plane::squares_near_cells(plane().cells(channel), world(), tiling_.tile.width, distance,
                                                     channel_count * tiling_.most_tiles);
        if (!tiles) {
            outgrow_memory();
        }
        std::ranges::for_each(*tiles, [&](const Box& tile) { patch_of(channel, tile); });
    }
}

void AllTrailsEngine::advance(std::int64_t generations) {
    cells_->change(without_trails(world()));
    const std::unique_ptr<CellCopy> before = cells_->make_cell_copy();
    while (generations > 0) {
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
        before->take();
        cells_->advance(run);
        fold_ahead(*before, run);
        count_generations(run);
        generations -= run;
    }
}

void AllTrailsEngine::set_generation(std::int64_t generation) {
    Engine::set_generation(generation);
    cells_->set_generation(generation);
}

void AllTrailsEngine::sow() {
    patches_.clear();
    cells_->restart(without_trails(world()));
    cover_cells(0);
}

void AllTrailsEngine::go_to(const Moment& moment) {
    require_known_trails(moment);
    plane().go_to(moment);
    set_generation(moment.generation);
    patches_.clear();
    revise();
    cover_cells(0);
}

void AllTrailsEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    std::ranges::for_each(tiling_.tiles_touching(box), [&](const Box& tile) { patch_of(channel, tile); });
    cells_->write_cells(channel, box, states);
}

void AllTrailsEngine::replace_trails(int channel, const Box& box, std::span<const float> trails) {
    std::ranges::for_each(tiling_.tiles_touching(box),
                          [&](const Box& tile) { patch_of(channel, tile).write(box, trails); });
}

std::optional<std::vector<Box>> AllTrailsEngine::trail_boxes(int channel) {
    std::vector<Box> boxes;
    patches_.for_each([&](const Patch& patch) {
        if (patch.channel() == channel) {
            boxes.push_back(patch.box());
        }
    });
    return boxes;
}

} // namespace chromalife::in_view
