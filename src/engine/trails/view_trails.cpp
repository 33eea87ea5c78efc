#include "engine/trails/view_trails.hpp"

#include "core/world/forgetting.hpp"
#include "engine/cells/packed/packed_engine.hpp"

#include <utility>

namespace chromalife::in_view {

ViewTrails::ViewTrails(StoreOwner owner, const EngineOptions& options, Index kept_cells, Makers makers)
    : PatchStore(std::move(owner), options, kept_cells), history_(owner_.cells, world()),
      inset_(owner_.cells, history_, tiling_, std::move(makers.inset)) {
    if (world().is_unbounded()) {
        plane_.emplace(owner_.whole, dynamic_cast<plane::PlaneEngine&>(owner_.cells), history_, tiling_,
                       std::move(makers.cells_for_proof));
    }
}

double ViewTrails::snapshot_bytes(const World& world) {
    return 2 * CellCopy::bytes_needed(world);
}

double ViewTrails::host_bytes(const World& world, const EngineOptions& options, Index kept_cells) {
    const Tiling tiling(world, options, kept_cells);
    // Two bounds for each trail, where they do not meet.
    return static_cast<double>(channel_count * tiling.most_tiles * tiling.tile.cells()) * 2 * sizeof(float) +
           std::min<double>(History::most_event_bytes, 16 * static_cast<double>(world.size.cells()));
}

// What happens to the world

void ViewTrails::record(Event event) {
    twins_ = all_channels;
    const auto shared = std::make_shared<const Event>(std::move(event));
    if (plane_) {
        plane_->hear_of(shared);
    }
    history_.record(shared);
    inset_.hear(*shared);
    if (rebuilding_) {
        rebuilding_->hear(shared);
    }
}

bool ViewTrails::can_serve(const World& world) const {
    // Nobody asked for guesses, and they would come to be most of the trails.
    return !plane_ || !plane_->can_prove() || !forgets_soon(this->world()) || forgets_soon(world);
}

void ViewTrails::hear_of_world() {
    const World before = history_.world();
    if (world() == before) {
        return;
    }
    owner_.revise();
    if (world().radius() > before.radius() || world().edges != before.edges ||
        (world().runs_channels_together() && !before.runs_channels_together())) {
        rebuilding_.reset();
    }
    if (world().edges != before.edges) { // An excerpt is laid out for one kind.
        inset_.forget();
        history_.start_over(world(), history_.can_place_in_start() && world().v1 == before.v1);
    } else {
        record({generation(), world()});
    }
}

void ViewTrails::start_over(bool starts_placed) {
    forget_history(starts_placed);
    twins_ = all_channels;
    foreseen_look_ = 0;
    if (plane_) {
        plane_->hear_of_start();
    }
}

void ViewTrails::forget_history(bool starts_placed) {
    rebuilding_.reset();
    patches_.clear();
    inset_.forget();
    inexact_.begin_generation();
    history_.start_over(world(), starts_placed);
    owner_.revise();
}

void ViewTrails::hear_of_start(const Moment* moment) {
    start_over(moment == nullptr || moment->has_placed_trails);
    if (moment == nullptr || world().rain > 0 || world().runs_channels_together()) {
        return;
    }
    for (int channel = 1; channel < channel_count; ++channel) {
        for (int other = channel - 1; other >= 0; --other) {
            if (moment->cells[other] == moment->cells[channel] && world().rules[other] == world().rules[channel]) {
                twins_[channel] = other;
            }
        }
    }
}

void ViewTrails::take_over(ViewTrails& other) {
    other.hear_of_world();
    auto& packed = dynamic_cast<PackedEngine&>(owner_.cells);
    const auto load = [&](CellSource& from) { packed.copy_planes(from); };
    history_.take_over(other.history_, load);
    load(other.owner_.cells);
    patches_ = other.patches_;
    twins_ = other.twins_;
}

bool ViewTrails::place_at_once(int channel, const Box& box, std::span<const std::uint8_t> states) {
    if (!history_.can_place_in_start()) {
        return false;
    }
    rebuilding_.reset();
    patches_.drop_if([&](const Patch& patch, std::int64_t) { return !intersection(patch.box(), box).empty(); });
    inset_.forget();
    twins_ = all_channels;
    history_.place_in_start();
    owner_.cells.write_cells(channel, box, states);
    if (plane_) {
        plane_->hear_of_start();
    }
    return true;
}

void ViewTrails::hear_of_cells(int channel, const Box& box, std::span<const std::uint8_t> states) {
    record({generation(), CellsWritten{channel, box, {states.begin(), states.end()}}});
}

void ViewTrails::put_trails(int channel, const Box& box, std::span<const float> trails) {
    TrailsWritten written{channel, box, {trails.begin(), trails.end()}};
    for (const Box& tile : tiling_.tiles_touching(box)) {
        if (Patch* const patch = patches_.look_at(channel, tile, generation())) {
            patch->leave_out_guesses(box, written.trails);
            patch->write(box, written.trails);
        }
    }
    record({generation(), std::move(written)});
}

// Advancing

bool ViewTrails::is_jump(std::int64_t generations) const {
    return owner_.cells.method().jumps() && generations > 2 * history_.spacing();
}

void ViewTrails::drop_what_is_not_worth_following(std::int64_t next_look) {
    // Trails that do not forget cannot be had again.
    if (const std::optional<std::int64_t> window = generations_to_forget(world())) {
        const auto is_stale = [&](std::int64_t seen) { return next_look - seen > 3 * *window; };
        patches_.drop_if([&](const Patch&, std::int64_t seen) { return is_stale(seen); });
        if (is_stale(inset_.last_look())) {
            inset_.forget();
        }
    }
}

std::int64_t ViewTrails::begin_run(std::int64_t generations) {
    const std::int64_t end = generation() + generations;
    if (plane_) {
        plane_->open_full_history();
    }
    if (plane_ && is_jump(generations)) {
        // Stopping short of the end for a snapshot would break up the jump, and nobody may ever look.
        before_landing_ = {plane_->cells().copy_ahead(generations - history_.spacing()), end - history_.spacing()};
        return generations;
    }
    history_.take_owed_snapshot();
    if (rebuilding_ && generation() == rebuilding_->deadline()) {
        finish_background_rebuild();
    }
    drop_what_is_not_worth_following(std::max(end, foreseen_look_));
    std::int64_t run =
        std::min({end, history_.next_snapshot(), rebuilding_ ? rebuilding_->deadline() : end}) - generation();
    // The patches run ahead by themselves, so the engine is free to fuse its generations.
    run = patches_.empty() ? run : std::min(run, longest_run());
    try {
        fold_ahead(owner_.cells, generation(), run);
        inset_.advance(run);
    } catch (...) {
        abandon_run();
        throw;
    }
    return run;
}

void ViewTrails::end_run(std::int64_t /*generations*/) {
    if (before_landing_) {
        forget_history(false);
        history_.start_from(*std::exchange(before_landing_, std::nullopt));
        return;
    }
    inexact_.begin_generation();
    if (generation() == history_.next_snapshot()) {
        history_.take_snapshot();
    }
}

void ViewTrails::abandon_run() {
    if (!std::exchange(before_landing_, std::nullopt)) {
        patches_.clear();
        inset_.forget();
    }
}

// Looking at it

void ViewTrails::make_patches(std::span<const int> channels, const Box& box) {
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

void ViewTrails::prove(const std::vector<Patch*>& inexact) {
    if (plane_) {
        plane_->prove(inexact, threads_, heartbeat_);
    }
}

std::optional<ColorSource> ViewTrails::colors_for(const Sampling& sampling, TrailWait trail_wait) {
    if (trail_wait == TrailWait::always) {
        return std::nullopt;
    }
    // Following trails would hold a jumping engine to the pace of a dense one.
    if (!tiling_.holds(sampling.box.size) ||
        (trail_wait == TrailWait::never && is_jump(foreseen_look_ - generation()))) {
        return ColorSource{&owner_.cells, sampling};
    }
    const std::optional<ColorSource> on_device =
        trail_wait == TrailWait::if_storable ? std::nullopt : inset_.colors_for(sampling);
    if (on_device || trail_wait != TrailWait::never) {
        return on_device;
    }
    rebuild_in_background(sampling.box);
    Sampling without_rebuilding = sampling;
    without_rebuilding.rebuilds = false;
    return ColorSource{&owner_.whole, without_rebuilding};
}

void ViewTrails::rebuild_in_background(const Box& box) {
    // Whatever is stored is folded in every generation. A world that can be stored whole has a minimap to show it in.
    if (!tiling_.holds(tiling_.extent.size)) {
        const Box near = widened(box, tiling_.tile);
        patches_.drop_if([&](const Patch& patch, std::int64_t) { return intersection(patch.box(), near).empty(); });
    }
    if (rebuilding_ && intersection(rebuilding_->box(), box).empty()) {
        rebuilding_.reset();
    }
    take_in_rebuilt();
    if (std::vector<Patch> missing = missing_patches(all_channels, box); !missing.empty() && !rebuilding_) {
        patches_.make_room(missing.size());
        rebuilding_.emplace(std::move(missing), history_, generation(), threads_);
        if (rebuilding_->is_ready_within(std::chrono::milliseconds(10))) { // Cells for one frame would only flash.
            finish_background_rebuild();
        }
    }
}

void ViewTrails::take_in_rebuilt() {
    if (rebuilding_ && rebuilding_->is_ready_within({})) {
        finish_background_rebuild();
    }
}

void ViewTrails::finish_background_rebuild() {
    try {
        for (Patch& patch : rebuilding_->finish(generation())) {
            patches_.add(std::move(patch), generation());
        }
    } catch (...) {
        rebuilding_.reset();
        throw;
    }
    rebuilding_.reset();
    owner_.revise();
}

} // namespace chromalife::in_view
