// The Simulator's way through time: forward along its script, and back to a bookmark.
#include "base/text.hpp"
#include "gl/lazy_context.hpp"
#include "simulator/bookmark.hpp"
#include "simulator/engines.hpp"
#include "simulator/simulator.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

namespace chromalife {

void Simulator::foresee_look(std::int64_t generation) {
    foreseen_look_ = generation;
    engine_->foresee_look(generation);
}

void Simulator::advance(std::int64_t generations) {
    const std::deque<Keyframe>& upcoming = scene_.timeline.upcoming;
    for (const std::int64_t end = generation() + generations; generation() < end; apply_due_keyframes()) {
        // A change needs the trails as they are then.
        const std::int64_t next_change =
            std::min(scene_.timeline.script.next_change(generation()),
                     upcoming.empty() ? std::numeric_limits<std::int64_t>::max() : upcoming.front().generation);
        engine_->foresee_look(std::min(next_change, std::max(foreseen_look_, replay_end_.value_or(0))));
        // An engine with a rival is judged between strides, so it must not be given the whole of a long run at once.
        const std::int64_t stride = options_.rival ? std::max<std::int64_t>(256, generation()) : max_generation;
        const std::int64_t run = std::min({end, next_change, generation() + stride}) - generation();
        if (options_.progress && options_.kind == EngineKind::reference) { // It is too plain to report by itself.
            await_reporting(std::async(std::launch::async, [&] { engine_->advance(run); }),
                            [&] { options_.progress(std::nullopt); });
        } else {
            engine_->advance(run);
        }
    }
    if (replay_end_ && generation() >= *replay_end_) {
        replay_end_.reset();
    }
}

void Simulator::apply_due_keyframes() {
    std::deque<Keyframe>& upcoming = scene_.timeline.upcoming;
    while (!upcoming.empty() && upcoming.front().generation <= generation()) {
        const Settings next = after(settings(), upcoming.front());
        upcoming.pop_front();
        if (next != settings()) {
            reading_at(fmt::format("the keyframe at generation {} is left out", generation()),
                       [&] { change(next, Change::Cause::keyframe); });
        }
    }
    const Script& script = scene_.timeline.script;
    if (!script.world_glides.empty() || !script.pulses.empty()) {
        Settings next = settings();
        script.direct_world(next, generation());
        if (next != settings()) {
            change(next, Change::Cause::script);
        }
    }
    // A user can step a world that its scene holds still for good.
    if (const double time = script.time_of(generation()); !std::isinf(time)) {
        go_to_time(time);
    }
}

void Simulator::go_to_time(double time) {
    const Script& script = scene_.timeline.script;
    script.direct_view(scene_.settings, time, std::exchange(time_, time));
    script.pulse_view(scene_.settings, time);
}

bool Simulator::let_time_pass(double seconds) {
    const Script& script = scene_.timeline.script;
    if (time_ > script.end_of_view()) {
        return false;
    }
    const double limit = script.time_of(generation() + 1);
    go_to_time(std::min(time_ + seconds, limit));
    return time_ < limit;
}

std::int64_t Simulator::replay(std::int64_t most) {
    const std::int64_t generations = replay_end_ ? std::min(most, *replay_end_ - generation()) : 0;
    advance(generations);
    return generations;
}

std::string Simulator::cancel_replay() {
    const std::int64_t end = std::exchange(replay_end_, std::nullopt).value();
    return fmt::format("canceled the replay at generation {} of {}", generation(), end);
}

void Simulator::replay_to(std::int64_t end) {
    replay_end_ = end > generation() ? std::optional(end) : std::nullopt;
}

std::deque<Keyframe> Simulator::keyframes_to_replay(std::size_t first, std::int64_t end) const {
    std::deque<Keyframe> keyframes;
    std::ranges::copy_if(std::span(scene_.timeline.past).subspan(first), std::back_inserter(keyframes),
                         [=](const Keyframe& one) { return one.generation <= end; });
    std::ranges::copy_if(origin_.keyframes.empty() ? scene_.timeline.upcoming : origin_.keyframes,
                         std::back_inserter(keyframes), [=](const Keyframe& one) { return one.generation > end; });
    return keyframes;
}

WorldState Simulator::copy_of_state() const {
    DeviceImages* const images = engine_->device_images();
    if (images == nullptr || context_->device()->free_bytes() < 4 * WorldState::bytes_for(world())) {
        return WorldState(*engine_);
    }
    return {*images, [empty = without_soup(world()), options = options_, device = context_->device()] {
                return make_engine(empty, options, device);
            }};
}

Bookmark Simulator::bookmark() const {
    const Script& script = scene_.timeline.script;
    return {.generation = generation(),
            .world = world(),
            .start = scene_.start,
            .past_keyframes = forgotten_keyframes_ + scene_.timeline.past.size(),
            .world_glides = script.world_glides,
            .pulses = script.pulses,
            .state = copy_of_state()};
}

bool Simulator::can_go_back_to(const Bookmark& bookmark) const {
    return bookmark.past_keyframes >= forgotten_keyframes_;
}

void Simulator::go_back(const Bookmark& bookmark, std::int64_t end) {
    signals_.restarting.send(Restart::going_back);
    const bool keeps_engine = engine_->can_become(bookmark.world);
    if (!keeps_engine) {
        move_to_new_engine(bookmark.world, wanted_options_, false);
    } else if (world() != bookmark.world) {
        engine_->change(bookmark.world);
    }
    engine_->set_generation(bookmark.generation);
    bookmark.state.write_into(*engine_);

    Change made{.generation = generation(), .cause = Change::Cause::going_back};
    made.values = differences({world(), {}}, {bookmark.world, {}});
    made.effect = keeps_engine ? std::min(effect_of(made.values), Effect::rule) : Effect::storage;
    Timeline& timeline = scene_.timeline;
    const std::size_t kept = std::min(bookmark.past_keyframes - forgotten_keyframes_, timeline.past.size());
    timeline.upcoming = keyframes_to_replay(kept, end);
    timeline.past.resize(kept);
    timeline.script.world_glides = bookmark.world_glides;
    timeline.script.pulses = bookmark.pulses;
    scene_.settings.world = bookmark.world;
    scene_.start = forgotten_keyframes_ == 0 ? bookmark.start : std::nullopt;
    signals_.changed.send(made);
    apply_due_keyframes();
    replay_to(end);
}

void Simulator::go_back_from_start(std::int64_t end) {
    const Origin origin = origin_;
    const Script script = scene_.timeline.script;
    std::deque<Keyframe> keyframes = keyframes_to_replay(0, end);
    restart({.start = scene_.start.value()}, {scene_.timeline.first, view()});
    origin_ = origin;
    scene_.timeline.script = script;
    scene_.timeline.upcoming = std::move(keyframes);
    apply_due_keyframes();
    replay_to(end);
}

} // namespace chromalife
