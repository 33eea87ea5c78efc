#include "app/show/playlist.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {

Playlist::Playlist(editor::EditSession& session, SceneList scenes)
    : session_(session), simulator_(session.simulator()), scenes_(std::move(scenes)) {}

double Playlist::duration() const {
    return shows_own_scene_ ? scenes_.current()->seconds : scenes_.seconds_each();
}

bool Playlist::fade_to_current(std::optional<std::uint64_t> seed) {
    const View view = session_.shown_view();
    outgoing_.reset();
    const auto open = [&](const Request& request) { return simulator_.open(request); };
    return session_.messages()
        .attempt([&] {
            outgoing_.emplace(reading_at("skipped " + scenes_.current()->name(),
                                         [&] { return Outgoing{scenes_.open_current(open, seed), view, {}}; }));
            shows_own_scene_ = true;
        })
        .empty();
}

void Playlist::move_on(bool is_forward) {
    scenes_.seek(simulator_.preset());
    elapsed_ = 0;
    for (std::size_t tries = 0; tries < scenes_.size(); ++tries) {
        const SceneList::Item& item = scenes_.move(is_forward);
        if (fade_to_current()) {
            session_.messages().show(item.name());
            return;
        }
    }
}

void Playlist::start_afresh() {
    watch_ = {};
    // What the user has changed or painted would be lost with the scene.
    if (!shows_own_scene_ || simulator_.now().log.edits() > 0 || session_.autosave.has_unsaved_settings()) {
        session_.messages().attempt([&] {
            simulator_.origin().request.start == io::Start{} ? simulator_.new_soup() : simulator_.back_to_start();
        });
        return;
    }
    const double elapsed = elapsed_;
    fade_to_current(draw_seed());
    elapsed_ = elapsed;
}

void Playlist::run_outgoing(double seconds) {
    // Opening a scene takes a moment, which must not eat up its fade.
    outgoing_->seconds += std::min(seconds, 0.1);
    constexpr double budget = 0.004; // Most of a frame belongs to the world that is coming in.
    const std::int64_t due = outgoing_->pacer.due(seconds, outgoing_->view.speed, budget);
    const auto run = [&, &fading = outgoing_->simulator, &clock = outgoing_->clock] {
        if (!clock) {
            clock = runs_on_device(fading.engine_options().kind) ? std::make_unique<gl::DeviceClock>()
                                                                 : std::make_unique<WorkClock>();
        }
        clock->start();
        // A longer stride could start a trial of other kernels, which waits for the device and would never pay.
        const std::int64_t stride = runs_on_device(fading.engine_options().kind) ? shortest_tuned_run - 1 : due;
        for (std::int64_t left = due; left > 0; left -= stride) {
            fading.advance(std::min(left, stride));
        }
        clock->stop(due);
        while (const std::optional<WorkClock::Result> timed = clock->take()) {
            outgoing_->pacer.record(timed->amount, timed->seconds);
        }
    };
    if (outgoing_->seconds >= fade_seconds() || (due > 0 && !session_.messages().attempt(run).empty())) {
        outgoing_.reset();
    }
}

void Playlist::update(double seconds) {
    elapsed_ += outgoing_ ? std::min(seconds, 0.1) : seconds;
    if (elapsed_ >= duration()) {
        move_on();
    } else if (outgoing_) {
        run_outgoing(seconds);
    } else if (seconds_left() > 2 * fade_seconds() && watch_.is_stale(simulator_, seconds)) {
        start_afresh();
    }
}

void Playlist::draw(Frame frame, Frame stage, std::size_t screen) {
    if (outgoing_) {
        const double gone = std::min(1.0, outgoing_->seconds / fade_seconds());
        const View view = frame == stage ? outgoing_->view : for_any_frame(outgoing_->view, stage);
        render::Canvas& canvas = canvases_[screen];
        canvas.paint(frame, [&] { outgoing_->simulator.draw(view, frame, TrailWait::never, screen); });
        canvas.show(frame, {}, static_cast<float>(1 - gone * gone * (3 - 2 * gone)));
    }
}

} // namespace chromalife::viewer
