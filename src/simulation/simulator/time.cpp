// The Simulator's way forward through time: along its script, or along a log that it replays.
#include "core/base/text.hpp"
#include "simulation/simulator/simulator.hpp"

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
        follow_inputs();
        // A change needs the trails as they are then.
        constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
        const std::int64_t next_change = std::min({scene_.timeline.script.next_change(generation()),
                                                   world().stencils.has_videos() ? generation() + 1 : never,
                                                   upcoming.empty() ? never : upcoming.front().generation,
                                                   path_.empty() ? never : path_.front().back().generation});
        engine_->foresee_look(std::min(next_change, std::max(foreseen_look_, replay_end_.value_or(0))));
        // An engine with a rival is judged between strides, so it must not be given the whole of a long run at once.
        const std::int64_t stride = options_.rival ? std::max<std::int64_t>(256, generation()) : max_generation;
        const std::int64_t run = std::min({end, next_change, generation() + stride}) - generation();
        if (options_.progress && options_.kind == EngineKind::reference) { // It is too plain to report by itself.
            await_reporting(start_beside([&] { engine_->advance(run); }), [&] { options_.progress(std::nullopt); });
        } else {
            engine_->advance(run);
        }
    }
    if (replay_end_ && generation() >= *replay_end_) {
        replay_end_.reset();
    }
}

void Simulator::apply_due_keyframes() {
    while (!path_.empty() && path_.front().back().generation <= generation()) {
        const Log log = std::move(path_.front());
        path_.pop_front();
        try {
            apply_last_keyframe(log);
        } catch (...) {
            leave_path();
            throw;
        }
    }
    if (goal_ && generation() >= goal_->generation) {
        view().palette = goal_->has_default_palette ? default_palette(world()) : view().palette;
        goal_.reset();
    }
    std::deque<Keyframe>& upcoming = scene_.timeline.upcoming;
    while (!upcoming.empty() && upcoming.front().generation <= generation()) {
        Keyframe keyframe = std::move(upcoming.front());
        upcoming.pop_front();
        reading_at(fmt::format("the keyframe at generation {} is left out", generation()), [&] {
            if (!keyframe.edit.empty()) {
                Log log = scene_.timeline.past;
                log.push_back({.generation = generation(), .edit = std::move(keyframe.edit)});
                apply_last_keyframe(log);
            } else if (const Settings next = after(settings(), keyframe); next != settings()) {
                change(next, Change::Cause::keyframe);
            }
        });
    }
    follow_script();
    // A user can step a world that its scene holds still for good.
    if (const double time = scene_.timeline.script.time_of(generation()); !std::isinf(time)) {
        go_to_time(time);
    }
}

void Simulator::apply_last_keyframe(const Log& log) {
    const Keyframe& keyframe = log.back();
    if (keyframe.is_users_change || !keyframe.edit.empty()) { // By then the script had had its turn.
        follow_script();
    }
    if (!keyframe.edit.empty()) {
        place_last_edit(log);
        return;
    }
    const Log before = std::exchange(scene_.timeline.past, log);
    try {
        change(after(settings(), keyframe), Change::Cause::replay);
    } catch (...) {
        scene_.timeline.past = before;
        throw;
    }
}

void Simulator::follow_script() {
    const Script& script = scene_.timeline.script;
    if (!script.world_glides.empty() || !script.pulses.empty()) {
        Settings next = settings();
        script.direct_world(next, generation());
        if (next != settings()) {
            change(next, Change::Cause::script);
        }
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
    leave_path();
    return fmt::format("canceled the replay at generation {} of {}", generation(), end);
}

void Simulator::replay_to(std::int64_t end) {
    replay_end_ = end > generation() ? std::optional(end) : std::nullopt;
}

} // namespace chromalife
