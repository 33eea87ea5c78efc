#include "app/show/crossfade.hpp"

namespace chromalife::viewer {

void Crossfade::set_seconds(std::optional<double> seconds) {
    seconds_ = seconds;
    take_next_for(seconds.value_or(0));
}

void Crossfade::take_next_for(double seconds) {
    const auto keep = [this, seconds](Simulator&& left) {
        constexpr std::size_t most_worlds = 3;
        if (!left.replay_end()) { // Or it was never shown.
            left.view() = last_view_;
            outgoing_.push_front({std::move(left), seconds});
        }
        if (outgoing_.size() > most_worlds) {
            outgoing_.pop_back();
        }
    };
    simulator_.set_heir(seconds > 0 ? Simulator::Heir(keep) : nullptr);
}

void Crossfade::fade_through(double seconds, const std::function<void()>& change) {
    take_next_for(seconds);
    try {
        change();
    } catch (...) {
        set_seconds(seconds_);
        throw;
    }
    set_seconds(seconds_);
}

void Crossfade::follow(const Change& change) {
    if (change.cause == Change::Cause::going_back) {
        outgoing_.clear();
    }
    // A soup is noise at first. One that grows from the middle is worth seeing from its start, and so is any scene
    // that has a time of its own.
    const auto& [settings, start, timeline] = simulator_.scene();
    if (change.effect == Effect::restart && change.is_action() && seconds_.value_or(0) > 0 && start == io::Start{} &&
        settings.world.soup.density > 0 && settings.world.soup.kind != Soup::Kind::center && !simulator_.replay_end() &&
        simulator_.generation() == 0 && timeline.upcoming.empty() && !timeline.script.depends_on_time()) {
        simulator_.replay_to(soups_skip);
    }
}

void Crossfade::Outgoing::run(double for_seconds) {
    constexpr double budget = 0.004; // Most of a frame belongs to the world that is coming in.
    const std::int64_t due = pacer.due(for_seconds, simulator.view().speed, budget);
    if (due <= 0) {
        return;
    }
    const bool is_on_device = runs_on_device(simulator.engine_options().kind);
    if (!clock) {
        clock = is_on_device ? std::make_unique<gl::DeviceClock>() : std::make_unique<WorkClock>();
    }
    clock->start();
    // A longer stride could start a trial of other kernels, which waits for the device and would never pay.
    const std::int64_t stride = is_on_device ? shortest_tuned_run - 1 : due;
    for (std::int64_t left = due; left > 0; left -= stride) {
        simulator.advance(std::min(left, stride));
    }
    clock->stop(due);
    while (const std::optional<WorkClock::Result> timed = clock->take()) {
        pacer.record(timed->amount, timed->seconds);
    }
}

void Crossfade::update(double seconds, bool is_paused) {
    outgoing_.remove_if([&](Outgoing& one) {
        // Opening a scene takes a moment, which must not eat up its fade.
        const double longest_frame = one.seconds < 0.2 ? 0.1 : 0.5;
        one.seconds += &one == &outgoing_.front() && simulator_.replay_end() ? 0 : std::min(seconds, longest_frame);
        if (feed) {
            feed(one.simulator);
        }
        return one.seconds >= one.length ||
               (!is_paused && !session_.messages().attempt([&] { one.run(seconds); }).empty());
    });
}

void Crossfade::draw(Frame frame, Frame stage, std::size_t screen) {
    for (Outgoing& one : outgoing_) {
        const View view = frame == stage ? one.simulator.live_view() : for_any_frame(one.simulator.live_view(), stage);
        render::Canvas& canvas = canvases_[screen];
        canvas.paint(frame, [&] { one.simulator.draw(view, frame, TrailWait::never, screen); });
        canvas.show(frame, {}, static_cast<float>(1 - eased(Ease::smooth, one.seconds / one.length)));
    }
}

} // namespace chromalife::viewer
