// How a Simulator tells where it is in its history, and returns to any point of that.

#include "engine/registry/engine_choice.hpp"
#include "formats/checkpoint.hpp"
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/bookmark.hpp"
#include "simulation/simulator/simulator.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace chromalife {
namespace {

/// The scene whose first cells lead to a point. Its timeline has only the past that those cells have.
ResolvedScene first_scene_for(const HistoryPoint& goal) {
    const Origin& origin = *goal.origin;
    const Scene& begun = origin.scene;
    const bool follows_source = HistoryPoint{goal.origin, begun.timeline.past, origin.generation}.leads_to(goal);
    ResolvedScene scene;
    if (follows_source && origin.source && file_times_of(*origin.source) == origin.file_times) {
        scene = resolve(restated(*origin.source, {begun.settings.world, goal.view}));
        scene.timeline = {.past = begun.timeline.past};
    } else if (begun.start && !begun.start->names_files()) {
        scene = resolve(restated({.start = *begun.start}, {begun.timeline.first, goal.view}));
    } else if (follows_source && origin.source) {
        throw InputError("cannot go back there: the file that this world started from has changed since");
    } else {
        throw InputError(fmt::format("cannot go back to generation {}: nothing leads there any more", goal.generation));
    }
    scene.replay_end = 0;
    return scene;
}

} // namespace

HistoryPoint Simulator::present() const {
    return {origin_,
            scene_.timeline.past,
            generation(),
            settings().view,
            preset_,
            scene_.start.has_value(),
            replay_end_.value_or(0),
            settings().view.palette == default_palette(world())};
}

HistoryPoint Simulator::now() const {
    HistoryPoint point = goal_.value_or(present());
    point.view = settings().view;
    return point;
}

WorldState Simulator::copy_of_state() const {
    DevicePlanes* const planes = engine_->device_planes();
    if (planes == nullptr || backends_->free_bytes(options_) < 4 * WorldState::bytes_for(world())) {
        return WorldState(*engine_);
    }
    return {*planes, [empty = without_soup(world()), options = options_, backends = backends_] {
                return backends->make_engine(empty, options);
            }};
}

Bookmark Simulator::bookmark() const {
    const Script& script = scene_.timeline.script;
    return {present(),  world(),        script.world_glides, script.pulses, engine_->method().jumps(),
            influence_, copy_of_state()};
}

void Simulator::resume(const Bookmark& bookmark) {
    // Another world's engine may be of a kind that could not even hold this one.
    const bool is_other = bookmark.point.origin != origin_;
    if (!can_keep_engine(bookmark.world) || (is_other && bookmark.world.is_unbounded()) ||
        (engine_->kept_trails() == KeepTrails::view && !bookmark.world.is_unbounded())) {
        std::vector<std::string> told_at_start;
        const EngineOptions options =
            choose_engine(options_for(bookmark.world), bookmark.world, bookmark.jumps, *backends_, told_at_start);
        std::unique_ptr<Engine> next = make_engine_for(without_soup(bookmark.world), options);
        next->change(bookmark.world);
        bookmark.write_into(*next);
        take_engine(std::move(next), options);
    } else {
        engine_->change(bookmark.world);
        bookmark.write_into(*engine_);
    }
    scene_ = bookmark.point.scene();
    scene_.settings.world = bookmark.world;
    scene_.timeline.script.world_glides = bookmark.world_glides;
    scene_.timeline.script.pulses = bookmark.pulses;
    video_frames_ = {};
    influence_ = bookmark.influence;
}

void Simulator::return_to(const HistoryPoint& goal, const Bookmark* bookmark) {
    signals_.changing.send(Effect::restart);
    const Settings before = settings();
    const bool is_other = goal.origin != origin_;
    take_back_edits(goal);
    const HistoryPoint here = present();
    if (!here.leads_to(goal) ||
        (bookmark != nullptr && here.leads_to(bookmark->point) && bookmark->point.generation > here.generation)) {
        if (bookmark != nullptr) {
            resume(*bookmark);
        } else {
            const ResolvedScene first = first_scene_for(goal);
            start_over(first);
            scene_ = goal.origin->scene;
            scene_.settings.world = first.settings.world;
            scene_.timeline.past = first.timeline.past;
        }
    }
    origin_ = goal.origin;
    scene_.settings.view = goal.view;
    scene_.timeline.upcoming = goal.scene().timeline.upcoming;
    preset_ = goal.preset;
    time_ = is_other ? -std::numeric_limits<double>::infinity() : time_;
    follow_path_to(goal);

    Change made{.generation = generation(), .effect = Effect::restart, .cause = Change::Cause::going_back};
    if (!is_other) {
        made.values = differences(before, settings());
        made.effect = std::max(effect_of(made.values), Effect::rate);
    }
    signals_.changed.send(made);
    apply_due_keyframes();
}

void Simulator::follow_path_to(const HistoryPoint& goal) {
    path_.clear();
    for (Log log = goal.log; log.size() > scene_.timeline.past.size(); log = log.first(log.size() - 1)) {
        path_.push_front(log);
    }
    goal_ = goal;
    replay_to(std::max(goal.generation, goal.replay_end));
}

void Simulator::leave_path() {
    if (!std::exchange(goal_, std::nullopt)) {
        return;
    }
    // The scene's own keyframes would have come in any case.
    for (; !path_.empty(); path_.pop_back()) {
        if (const Keyframe& keyframe = path_.back().back(); !keyframe.is_users_change && keyframe.edit.empty()) {
            scene_.timeline.upcoming.push_front(keyframe);
        }
    }
    replay_end_.reset();
}

void Simulator::forget_past() {
    Script& script = scene_.timeline.script;
    std::erase_if(script.world_glides,
                  [&](const Track& glide) { return glide.keys.back().at <= static_cast<double>(generation()); });
    scene_.start.reset();
    scene_.timeline.first = world();
    scene_.timeline.past = {};
    origin_ = std::make_shared<const Origin>(Origin{.request = origin_->request,
                                                    .generation = generation(),
                                                    .scene = scene_,
                                                    .studied_pattern = studied_pattern()});
}

bool Simulator::has_few_cells() const {
    constexpr Index most_cells = Index{2048} * 2048;
    if (!world().is_unbounded()) {
        return world().size.cells() <= most_cells;
    }
    return engine_->method().jumps() || std::ranges::max(engine_->population()) <= most_cells;
}

bool Simulator::store_cells_as_start(bool keeps_past) {
    if (goal_ || influence_ == Influence::camera || !has_few_cells() || refused_start_.lock() == origin_) {
        return false;
    }
    std::string bytes;
    const Proof proof = without_guesses(Proof::Failure::leave_out);
    io::write_checkpoint(
        *engine_, io::write_scene({world(), {}}, {}, {}, {}), false, [&](std::string_view more) { bytes += more; },
        inherited_guesses_);
    if (bytes.size() > io::max_stored_cells_bytes) {
        refused_start_ = origin_;
        return false;
    }
    const std::optional<HistoryPoint> earlier = keeps_past ? std::optional(present()) : std::nullopt;
    const bool is_painted = scene_.timeline.past.edits() > 0;
    forget_past();
    influence_ = Influence::none;
    scene_.start = {.stored_cells = std::make_shared<const std::string>(std::move(bytes))};
    Origin origin = *origin_;
    origin.source = {.start = *scene_.start};
    origin.request = is_painted ? *origin.source : origin.request; // They are all that is left of the drawing.
    origin.scene.start = scene_.start;
    origin.earlier = earlier;
    origin_ = std::make_shared<const Origin>(std::move(origin));
    if (!present().stands_alone()) { // Its script alone is too long.
        refused_start_ = origin_;
    }
    return true;
}

} // namespace chromalife
