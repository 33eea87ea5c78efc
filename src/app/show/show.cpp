#include "app/show/show.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {

Show::Show(Window& window, editor::Controller& controller, remote::RemoteControl& remote_control,
           std::filesystem::path pulses_file)
    : remote(remote_control), senses(controller.session, std::move(pulses_file)), crossfade(controller.session),
      window_(window), controller_(controller) {
    crossfade.feed = [this](Simulator& fading) { senses.pass_on_to(fading); };
    controller.change_scene = [this](bool is_next) {
        playlist ? playlist->move_on(is_next) : controller_.shelf.open_neighbor(is_next);
    };
    controller.save_other_work = [this] {
        if (take) {
            toggle_take();
        }
        if (exporting) {
            controller_.messages.tell("an export is still running", true);
        }
        return !take && !exporting;
    };
}

void Show::toggle_take() {
    if (take) {
        // A working directory that cannot be written must not cost a performance.
        const auto is_saved_in = [&](const std::filesystem::path& folder) {
            return controller_.messages.attempt([&] { take->save(folder); }).empty();
        };
        if (std::ranges::any_of(controller_.session.rescue_folders(false), is_saved_in)) {
            take.reset();
        }
    } else {
        take.emplace(controller_);
    }
}

void Show::tell_of_dropped_messages() const {
    if (const remote::Tally tally = remote.tally(); tally.dropped > 0) {
        controller_.messages.echo(fmt::format("dropped {} of {} messages", tally.dropped, tally.received));
    }
}

void Show::watch_outputs() {
    if (frame_output) {
        controller_.messages.attempt([&] { frame_output->collect(); });
    }
    if (frame_output && frame_output->has_lost_reader()) {
        frame_output.reset();
        controller_.messages.tell("nothing reads the frames on standard output any more");
    }
    if (output_ && output_->is_closed() && !controller_.is_kiosk) {
        output_.reset();
    }
    if (const std::string news = output_ ? output_->follow_monitor() : ""; !news.empty()) {
        controller_.messages.tell(news);
    }
}

bool Show::watch_export() {
    if (!exporting || since_export_watched_.seconds() < 0.2) {
        return false;
    }
    since_export_watched_.lap();
    const double before = exporting->progress();
    bool goes_on = false;
    controller_.messages.attempt([&] { goes_on = exporting->update(); });
    if (!goes_on) {
        exporting.reset();
    }
    return !goes_on || exporting->progress() != before;
}

bool Show::before_playing(double seconds_run) {
    watch_outputs();
    const bool has_heard = remote.update(controller_);
    const editor::Player& player = controller_.player;
    editor::History& history = controller_.session.history;
    if (playlist && !player.is_paused() && !player.replay_progress()) {
        history.actor = editor::History::Actor::playlist;
        controller_.messages.attempt([&] { playlist->update(seconds_run); });
        history.actor = editor::History::Actor::user;
    }
    history.is_on_show = !controller_.has_interface || !controller_.is_panel_in_sight() || output_ || frame_output;
    return has_heard || (frame_output && owes_output_frame_ && frame_output->wants_picture());
}

bool Show::after_playing(double seconds) {
    if (take) {
        take->update(seconds);
    }
    const bool was_fading = crossfade.is_fading();
    crossfade.update(seconds, controller_.session.history.is_paused);
    const bool has_exported = watch_export();
    // Last, so that the picture is drawn with the very latest sound.
    return senses.update() || has_exported || was_fading;
}

void Show::paint(Screen screen, Frame frame) {
    const auto number = static_cast<std::size_t>(screen);
    const Frame stage = controller_.stage();
    View view = controller_.session.shown_view();
    if (screen == Screen::output && output_->fills_monitor() && controller_.fullscreen.may_fill_screen()) {
        view.fills_screen = true;
    }
    const auto draw = [&] {
        controller_.simulator.draw(screen == Screen::stage ? view : for_any_frame(view, stage), frame, TrailWait::never,
                                   number);
    };
    // A replay shows no generation but the last, since they would flicker by.
    if (controller_.player.replay_progress() || !controller_.messages.attempt(draw).empty()) {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    crossfade.draw(frame, stage, number);
}

void Show::draw_elsewhere() {
    owes_output_frame_ = frame_output && !frame_output->wants_picture();
    if (frame_output && !owes_output_frame_) {
        stream_canvas_.paint(frame_output->frame(), [&] { paint(Screen::stream, frame_output->frame()); });
        frame_output->offer(stream_canvas_.picture());
    }
    if (output_ && output_->is_shown()) {
        const Frame frame = output_->frame();
        output_->release_picture();
        output_canvas_.paint(frame, [&] { paint(Screen::output, frame); });
    }
}

} // namespace chromalife::viewer
