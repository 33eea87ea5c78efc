#include "app/viewer.hpp"

#include "app/panel/interface.hpp"
#include "app/panel/theme.hpp"
#include "system/platform/interrupts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace chromalife::viewer {
namespace {

/// A frame as stated; or with only a zoom, the whole world as far as the screen goes.
std::optional<Frame> wanted_frame(const Settings& settings, const Display& display, float panel_width) {
    const auto& [world, view] = settings;
    if (view.frame || !view.zoom || world.is_unbounded() || !is_flat(view, world.dimensions())) {
        return view.frame;
    }
    const Frame picture = picture_frame(view, world.size, world.dimensions());
    return Frame{
        std::min<Index>(picture.width + std::lround(panel_width * display.scale()), display.screen().width * 9 / 10),
        std::min(picture.height, display.screen().height * 9 / 10)};
}

std::string rule_for_title(const World& world) {
    return world.has_one_rule() ? to_string(world.rules[0]).substr(0, 48) : "mixed rules";
}

float panel_width_for(const WindowOptions& options) {
    return options.shows_interface && !options.is_kiosk ? usual_panel_width : 0;
}

std::string starting_task(const World& world) {
    return world.is_unbounded() ? "Opening the pattern"
                                : fmt::format("Starting a world of {}", to_string(world.size, world.dimensions()));
}

EngineOptions for_window(EngineOptions options, const Display& display, const ProgressSink& progress) {
    options.screen_pixels = display.screen().width * display.screen().height;
    options.progress = progress;
    options.heartbeat = [progress] { progress(std::nullopt); };
    return options;
}

} // namespace

Viewer::Viewer(const Display& display, const ResolvedScene& scene, const EngineOptions& engine,
               const WindowOptions& options, remote::RemoteControl& remote, const Notify& notify)
    : window_(display, wanted_frame(scene.settings, display, panel_width_for(options)), panel_width_for(options),
              options.placing),
      context_(window_.device()),
      busy_(window_, starting_task(scene.settings.world), options.fullscreen, panel_width_for(options) > 0),
      messages_(notify), simulator_(scene, for_window(engine, display, progress_), context_),
      session_(simulator_, messages_, {}, options.state_folder),
      player_(session_, messages_, options.paused, options.pause_after, !options.is_kiosk),
      controller_(session_, player_, messages_, window_), show_(window_, controller_, remote, options.pulses_file),
      ends_at_input_(options.ends_at_input), most_frame_rate_(options.most_frame_rate),
      titled_rule_(rule_for_title(simulator_.world())) {
    controller_.is_kiosk = options.is_kiosk;
    player_.clock = std::make_unique<gl::DeviceClock>();
    show_.flags = options.flags;
    show_.crossfade.set_seconds(options.crossfade_seconds);
    show_.crossfade.soups_skip = options.flags.skip.value_or(show_.crossfade.soups_skip);
    if (options.playlist) {
        show_.playlist.emplace(session_, show_.crossfade, *options.playlist);
    }
    if (options.sound_input) {
        reading_at("--listen", [&] { show_.senses.listen(*options.sound_input); });
    }
    for (const LiveVideo::Order& order : options.live_videos) {
        const std::string_view key = stencil_names.at(static_cast<std::size_t>(order.kinds.at(0)));
        reading_at(fmt::format("--{} {}", key, printable(order.source)), [&] { show_.senses.watch(order); });
    }
    if (panel_width_for(options) > 0) {
        interface_ = std::make_unique<Interface>(window_, controller_, show_);
        messages_.show("Space pauses, dragging paints, Tab hides the panel, and H shows all the keys.");
    }
    if (options.output_monitor) {
        static_cast<void>(Display::numbered_monitor(*options.output_monitor, "--output-monitor"));
    }
    window_.show(options.fullscreen);
    if (options.output_monitor) {
        show_.open_output(*options.output_monitor);
    }
    if (options.output_frame_rate) {
        const View& view = scene.settings.view;
        show_.frame_output.emplace(view.frame.value_or(Frame{1280, 720}), *options.output_frame_rate);
    }
    controller_.settle_view();
    busy_.attach({controller_, [this](const raw::Event& event) { return interface_ && interface_->would_take(event); },
                  [this] { update_title(); }});
    window_.before_display_is_lost([this] {
        messages_.echo("lost the display");
        controller_.save_work();
    });
}

Viewer::~Viewer() {
    window_.before_display_is_lost(nullptr);
}

void Viewer::run() {
    draw();
    since_start_.lap();
    since_update_.lap();
    // Where the work cannot be saved, it takes a second signal, as it takes a second key.
    for (int interrupts = 0; !controller_.has_quit();) {
        if (std::exchange(interrupts, platform::interrupt_count()) < platform::interrupt_count()) {
            show_.exporting.reset();
            controller_.quit();
            continue;
        }
        try {
            take_turn();
        } catch (...) {
            controller_.save_work();
            throw;
        }
    }
    show_.tell_of_dropped_messages();
}

bool Viewer::take_turn() {
    const bool needs_frame = update() || frames_owed_ > 0;
    needs_frame ? draw() : update_title();
    return needs_frame;
}

bool Viewer::wakes(const raw::Event& event) {
    if (const auto* const cursor = std::get_if<raw::Cursor>(&event)) {
        // A window that grows to fill the screen moves under the cursor, and a desk that is knocked moves the mouse.
        constexpr double least_move = 8;
        resting_cursor_ = since_start_.seconds() < 0.5 ? *cursor : resting_cursor_.value_or(*cursor);
        return std::hypot(cursor->x - resting_cursor_->x, cursor->y - resting_cursor_->y) > least_move;
    }
    // The key that started it may have yet to be let go.
    const auto* const key = std::get_if<raw::Key>(&event);
    const auto* const button = std::get_if<raw::Button>(&event);
    return (key != nullptr && key->action == raw::pressed) || (button != nullptr && button->action == raw::pressed) ||
           std::holds_alternative<raw::Scroll>(event);
}

double Viewer::frame_period() {
    // The loop starts a frame a little early, to meet the monitor's refresh.
    return std::max(window_.refresh_seconds(), most_frame_rate_ ? 1 / (*most_frame_rate_ * editor::usable_share) : 0);
}

void Viewer::take_input() {
    // What arrives during the work that one of these starts joins the queue.
    while (!window_.input_events.empty() && !controller_.has_quit()) {
        const auto [raw_event, event] = std::move(window_.input_events.front());
        window_.input_events.pop_front();
        if (ends_at_input_ && (wakes(raw_event) || (event && std::holds_alternative<editor::CloseRequest>(*event)))) {
            controller_.quit();
        }
        if (const bool is_taken = interface_ && interface_->takes(raw_event); event && !is_taken) {
            controller_.handle(*event);
        }
        if (!controller_.is_kiosk && (!std::holds_alternative<raw::Cursor>(raw_event) || controller_.is_dragging())) {
            since_input_.lap();
        }
    }
}

bool Viewer::update() {
    // Vsync may not hold the frames back, so the clock does. Idle, it wakes only to notice a signal.
    const bool animating = frames_owed_ > 0 || player_.is_animating() || show_.crossfade.is_fading();
    const bool is_alert = show_.needs_watching() || (interface_ && interface_->is_animating());
    const double longest_wait = is_alert ? window_.refresh_seconds() / 2 : 0.2;
    const double until_needed =
        animating ? 0 : std::min(player_.seconds_to_wait() - since_update_.seconds(), longest_wait);
    const double until_next_frame = editor::usable_share * frame_period() - since_frame_.seconds();
    // Flat out, the stepping itself fills the time between two frames.
    const bool has_had_event =
        window_.wait(std::max(until_needed, until_next_frame - (player_.is_flat_out() ? player_.budget : 0)));
    busy_.begin_turn();

    const bool was_paused = player_.is_paused();
    const bool was_at_rest = controller_.fullscreen.is_at_rest();
    const std::int64_t revision = simulator_.engine().revision();
    const std::optional<View> still_view = player_.is_still() ? std::optional(simulator_.view()) : std::nullopt;
    take_input();
    messages_.attempt([&] { controller_.keep_work(); });
    if (since_files_.seconds() > 0.15) {
        since_files_.lap();
        frames_owed_ = controller_.session.program_files.update() ? 3 : frames_owed_;
    }
    const double seconds = since_update_.lap();
    const double seconds_run = was_paused ? 0 : seconds;
    controller_.fullscreen.let_time_pass(seconds,
                                         interface_ ? interface_->attention() : editor::Fullscreen::Attention::none);
    window_.hides_cursor = controller_.is_kiosk || controller_.fullscreen.is_at_rest();
    const bool is_prompted = show_.before_playing(seconds_run);
    busy_.set_task(fmt::format("Making generation {}", simulator_.generation() + 1));
    messages_.attempt([&] { player_.update(seconds_run, since_input_.seconds() < 0.2); });
    messages_.attempt([&] { controller_.settle_view(); });
    const bool has_moved_on = show_.after_playing(seconds);
    messages_.attempt([&] { simulator_.engine().take_in_rebuilt_trails(); });

    const bool message_gone = messages_.age(seconds);
    if (has_had_event || message_gone || was_paused != player_.is_paused() ||
        was_at_rest != controller_.fullscreen.is_at_rest()) {
        frames_owed_ = 3;
    }
    const bool sampled = interface_ && interface_->update();
    bool shows_step = revision != simulator_.engine().revision();
    if (still_view == simulator_.view() && player_.is_still() && !show_.frame_output) {
        // All that a generation changes now is its number in the panel.
        shows_step = shows_step && interface_ && controller_.is_panel_in_sight() && since_frame_.seconds() >= 1;
    }
    return animating || is_prompted || has_moved_on || sampled || shows_step;
}

void Viewer::draw() {
    since_frame_.lap();
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    busy_.begin_frame();
    drawing_clock_.start();
    if (interface_) {
        interface_->reserve_panel_width();
    }
    messages_.attempt([&] { controller_.settle_view(); });
    show_.draw_elsewhere();
    show_.draw_stage();
    if (interface_) {
        interface_->draw();
    }
    end_frame();
    busy_.end_frame();
    window_.present();
    show_.present();
    update_title();
}

void Viewer::end_frame() {
    // A software renderer does not run beside the host, so its frame is waited for and timed by the host's clock.
    const bool is_software = window_.device().is_software;
    if (is_software) {
        frames_.drain(progress_);
    }
    drawing_clock_.stop(1);
    if (!is_software) { // With a slow frame in flight, the next read would block where no input is heard.
        player_.is_slow() ? frames_.drain(progress_) : frames_.end_frame(progress_);
    }
    while (const std::optional<WorkClock::Result> drawn = drawing_clock_.take()) {
        // One quick frame must not make the next overrun.
        drawing_seconds_ = std::max(drawn->seconds, 0.8 * drawing_seconds_);
    }
    player_.budget = editor::stepping_budget(frame_period(), drawing_seconds_);
}

void Viewer::follow(const Change& change) {
    frames_owed_ = std::max(frames_owed_, 1);
    if (change.renews_rules()) {
        titled_rule_ = rule_for_title(simulator_.world());
    }
}

void Viewer::update_title() {
    const std::optional<double> progress = player_.replay_progress();
    std::string doing = player_.is_paused() ? " - paused" : "";
    if (progress) {
        doing = " - replaying (Esc cancels)";
    } else if (player_.warns_of_strobing()) {
        doing = " - paused: this rule flashes (Space plays it)";
    }
    std::string state = fmt::format("{} - {}{}{}", titled_rule_, to_string(simulator_.engine_options().kind), doing,
                                    player_.recorder.is_on() ? " - recording" : "");
    // A title that changes many times a second has frozen GNOME and Plasma.
    if (state == titled_state_ && since_titled_.seconds() < (player_.is_paused() ? 0.2 : 1)) {
        return;
    }
    std::string rate = progress ? fmt::format(" - {:.0f}%", 100 * *progress) : "";
    if (const std::optional<double> speed = player_.true_speed(); speed && doing.empty()) {
        rate = " - " + editor::speed_text(*speed);
    }
    window_.set_title(fmt::format("chromalife - gen {} - {}{}", simulator_.generation(), state, rate));
    titled_state_ = std::move(state);
    since_titled_.lap();
}

} // namespace chromalife::viewer
