#include "engine/trails/in_view_engine.hpp"

#include "core/world/forgetting.hpp"
#include "engine/cells/packed/packed_engine.hpp"

namespace chromalife::in_view {

InViewEngine::InViewEngine(const World& world, const EngineOptions& options, std::unique_ptr<BitEngine> cells)
    : PatchedEngine(world, options, std::move(cells)), history_(*cells_, world) {}

double InViewEngine::snapshot_bytes(const World& world) {
    return 2 * CellCopy::bytes_needed(world);
}

double InViewEngine::host_bytes(const World& world, const EngineOptions& options) {
    const Tiling tiling(world, options);
    // Two bounds for each trail, where they do not meet.
    return static_cast<double>(channel_count * tiling.most_tiles * tiling.tile.cells()) * 2 * sizeof(float) +
           std::min<double>(History::most_event_bytes, 16 * static_cast<double>(world.size.cells()));
}

// What happens to the world

void InViewEngine::record(Event event) {
    twins_ = all_channels;
    const auto shared = std::make_shared<const Event>(std::move(event));
    hear_of(shared);
    history_.record(shared);
    if (rebuilding_) {
        rebuilding_->hear(shared);
    }
}

void InViewEngine::pass_on_world() {
    const World before = history_.world();
    if (world() == before) {
        return;
    }
    cells_->change(without_trails(world()));
    revise();
    if (world().radius() > before.radius() || world().edges != before.edges) {
        rebuilding_.reset();
    }
    if (world().edges != before.edges) { // A part is laid out for one kind.
        history_.start_over(world(), history_.can_place_in_start() && world().v1 == before.v1);
    } else {
        record({generation(), world()});
    }
}

void InViewEngine::start_over(bool starts_placed) {
    forget_history(starts_placed);
    twins_ = all_channels;
    foreseen_look_ = 0;
    hear_of_start();
}

void InViewEngine::forget_history(bool starts_placed) {
    rebuilding_.reset();
    patches_.clear();
    inexact_.begin_generation();
    history_.start_over(world(), starts_placed);
    revise();
}

void InViewEngine::sow() {
    cells_->restart(without_trails(world()));
    start_over(true);
}

void InViewEngine::set_generation(std::int64_t generation) {
    pass_on_world();
    Engine::set_generation(generation);
    cells_->set_generation(generation);
    start_over(false);
}

void InViewEngine::take_over(InViewEngine& other) {
    other.pass_on_world();
    change(other.world());
    set_generation(other.generation());
    auto& packed = dynamic_cast<PackedEngine&>(*cells_);
    const auto load = [&](BitPlanes& from) { packed.copy_planes(from); };
    history_.take_over(other.history_, load);
    load(*other.cells_);
    patches_ = other.patches_;
    twins_ = other.twins_;
}

void InViewEngine::place_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    if (!history_.can_place_in_start()) {
        Engine::place_cells(channel, box, states);
        return;
    }
    rebuilding_.reset();
    patches_.drop_if([&](const Patch& patch, std::int64_t) { return !intersection(patch.box(), box).empty(); });
    twins_ = all_channels;
    history_.place_in_start();
    cells_->write_cells(channel, box, states);
    hear_of_start();
    revise();
}

void InViewEngine::replace_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    record({generation(), CellsWritten{channel, box, {states.begin(), states.end()}}});
    cells_->write_cells(channel, box, states);
}

void InViewEngine::replace_trails(int channel, const Box& box, std::span<const float> trails) {
    TrailsWritten written{channel, box, {trails.begin(), trails.end()}};
    for (const Box& tile : tiling_.tiles_touching(box)) {
        if (Patch* const patch = patches_.look_at(channel, tile, generation())) {
            patch->leave_out_guesses(box, written.trails);
            patch->write(box, written.trails);
        }
    }
    record({generation(), std::move(written)});
}

void InViewEngine::drop_patches_not_worth_following(std::int64_t next_look) {
    // Trails that do not forget cannot be had again.
    if (const std::optional<std::int64_t> window = generations_to_forget(world())) {
        patches_.drop_if([&](const Patch&, std::int64_t seen) { return next_look - seen > 3 * *window; });
    }
}

void InViewEngine::advance(std::int64_t generations) {
    pass_on_world(); // Engine::change() tells of no new seed.
    history_.take_owed_snapshot();
    for (const std::int64_t end = generation() + generations; generation() < end;) {
        if (rebuilding_ && generation() == rebuilding_->deadline()) {
            finish_background_rebuild();
        }
        drop_patches_not_worth_following(std::max(end, foreseen_look_));
        std::int64_t run =
            std::min({end, history_.next_snapshot(), rebuilding_ ? rebuilding_->deadline() : end}) - generation();
        // The patches run ahead by themselves, so the engine is free to fuse its generations.
        run = patches_.empty() ? run : std::min(run, longest_run());
        try {
            fold_ahead(*cells_, run);
            cells_->advance(run);
        } catch (...) {
            patches_.clear();
            throw;
        }
        count_generations(run);
        inexact_.begin_generation();
        if (generation() == history_.next_snapshot()) {
            history_.take_snapshot();
        }
    }
}

// Looking at it

void InViewEngine::make_patches(std::span<const int> channels, const Box& box) {
    if (rebuilding_ && !missing_patches(channels, box).empty()) {
        finish_background_rebuild();
    }
    if (std::vector<Patch> missing = missing_patches(channels, box); !missing.empty()) {
        patches_.make_room(missing.size());
        for (Patch& patch : rebuild(std::move(missing), history_, generation(), threads_, heartbeat_)) {
            patches_.add(std::move(patch), generation());
        }
    }
}

ColorSource InViewEngine::look_at(const Sampling& sampling, TrailWait trail_wait) {
    const Box& box = sampling.box;
    if (trail_wait != TrailWait::always && !tiling_.holds(box.size)) {
        return {cells_.get(), sampling};
    }
    if (trail_wait != TrailWait::never) {
        return {this, sampling};
    }
    // Whatever is stored is folded in every generation. A world that can be stored whole has a minimap to show it in.
    if (!tiling_.holds(tiling_.extent.size)) {
        const Box near = widened(box, tiling_.tile);
        patches_.drop_if([&](const Patch& patch, std::int64_t) { return intersection(patch.box(), near).empty(); });
    }
    if (rebuilding_ && intersection(rebuilding_->box(), box).empty()) {
        rebuilding_.reset();
    }
    take_in_rebuilt_trails();
    if (std::vector<Patch> missing = missing_patches(all_channels, box); !missing.empty() && !rebuilding_) {
        patches_.make_room(missing.size());
        rebuilding_.emplace(std::move(missing), history_, generation(), threads_);
        if (rebuilding_->is_ready_within(std::chrono::milliseconds(10))) { // Cells for one frame would only flash.
            finish_background_rebuild();
        }
    }
    Sampling without_rebuilding = sampling;
    without_rebuilding.rebuilds = false;
    return {this, without_rebuilding};
}

void InViewEngine::take_in_rebuilt_trails() {
    if (rebuilding_ && rebuilding_->is_ready_within({})) {
        finish_background_rebuild();
    }
}

void InViewEngine::finish_background_rebuild() {
    try {
        for (Patch& patch : rebuilding_->finish(generation())) {
            patches_.add(std::move(patch), generation());
        }
    } catch (...) {
        rebuilding_.reset();
        throw;
    }
    rebuilding_.reset();
    revise();
}

} // namespace chromalife::in_view
