#include "app/busy_loop.hpp"

#include <cmath>
#include <cstdlib>
#include <utility>

namespace chromalife::viewer {
namespace {

/// In seconds. Shorter work counts as part of an ordinary frame.
constexpr double long_turn = 0.03;
/// Without any input, the busy note appears after this long.
constexpr double seconds_until_note = 1;
/// Larger worlds can take long at any moment, and not only after a turn that did.
constexpr Index large_world = Index{1} << 22;

bool asks_to_quit(const InputEvent& input_event) {
    const auto* const key = input_event.event ? std::get_if<editor::KeyPress>(&*input_event.event) : nullptr;
    return key != nullptr ? key->chord == "Ctrl+Q"
                          : input_event.event && std::holds_alternative<editor::CloseRequest>(*input_event.event);
}

/// The pixels of `before` that show the same cells as some of `now` do, within both of their frames.
std::pair<Box, Box> shared_pixels(const Placement& before, Frame frame_before, const Placement& now) {
    const auto moved_to = [](const Box& pixels, const Placement& from, const Placement& to, Frame frame) {
        const auto corner = [&](Point pixel) {
            const Position at = to.pixel_at(from.cell_at({static_cast<double>(pixel.x), static_cast<double>(pixel.y)}));
            return Point{std::llround(std::clamp(at.x, 0.0, static_cast<double>(frame.width))),
                         std::llround(std::clamp(at.y, 0.0, static_cast<double>(frame.height)))};
        };
        const Point first = corner(pixels.origin);
        const Point end = corner(pixels.end());
        return Box{first, {end.x - first.x, end.y - first.y}};
    };
    const Box target = moved_to(whole({frame_before.width, frame_before.height}), before, now, now.frame);
    return {moved_to(target, now, before, frame_before), target};
}

} // namespace

BusyLoop::BusyLoop(Window& window, std::string task, bool starts_fullscreen, bool may_show_text)
    : window_(window), task_(std::move(task)), starts_fullscreen_(starts_fullscreen), may_show_text_(may_show_text) {}

void BusyLoop::begin_turn() {
    since_turn_.lap();
    has_answered_ = false;
    task_ = "Working";
}

void BusyLoop::end_frame() {
    is_amid_frame_ = false;
    const editor::Controller& controller = hooks_->controller;
    // Copying a frame costs as much bandwidth as drawing it, so a small world that plays smoothly is not copied.
    if (!controller.player.is_paused() && since_turn_.seconds() < long_turn &&
        controller.simulator.world().size.cells() < large_world) {
        picture_.reset();
        return;
    }
    last_frame_.take(window_.frame());
    picture_ = {controller.stage(), controller.uncovered_stage(),
                controller.shows_flat() ? std::optional(controller.placement()) : std::nullopt};
}

bool BusyLoop::has_input_waiting() const {
    return std::ranges::any_of(window_.input_events, [](const InputEvent& one) {
        return one.event && !std::holds_alternative<editor::CursorMove>(*one.event);
    });
}

bool BusyLoop::answer_input() {
    bool has_changed = false;
    for (auto& [raw_event, event] : window_.input_events) {
        if (hooks_->is_for_widgets(raw_event) || (event && !hooks_->controller.handle_while_busy(*event))) {
            break;
        }
        // The widgets still get the raw event, in its turn.
        if (const std::optional<editor::Event> answered = std::exchange(event, std::nullopt)) {
            has_changed = has_changed || !std::holds_alternative<editor::CursorMove>(*answered) ||
                          hooks_->controller.is_dragging();
        }
    }
    hooks_->after_input();
    return has_changed;
}

void BusyLoop::report(std::optional<double> share) {
    if (is_reporting_ || since_turn_.seconds() < long_turn || since_poll_.seconds() < 0.008) {
        return;
    }
    is_reporting_ = true;
    window_.show(starts_fullscreen_);
    const Frame frame = window_.frame();
    bool has_changed = window_.poll() && (has_input_waiting() || window_.frame() != frame);
    if (hooks_) {
        has_changed = answer_input() || (has_changed && (has_input_waiting() || window_.frame() != frame));
    } else if (std::ranges::any_of(window_.input_events, asks_to_quit)) {
        std::_Exit(0); // There is no world yet, and so nothing to lose.
    }
    has_answered_ = has_answered_ || has_changed;
    const bool has_note = !note_text().empty();
    // Without a picture, a short wait is better than a dark flash.
    const bool has_something_to_show = picture_ || (has_note && (!hooks_ || since_turn_.seconds() > 0.3));
    if (has_something_to_show && (has_changed || (has_note && since_drawn_.seconds() > 0.1))) {
        draw(share);
    }
    since_poll_.lap();
    is_reporting_ = false;
}

std::string BusyLoop::note_text() const {
    if (!may_show_text_) {
        return "";
    }
    if (!hooks_) {
        return task_;
    }
    if (has_input_waiting()) {
        return task_ + ", and then what you asked for";
    }
    const editor::Controller& controller = hooks_->controller;
    if (has_answered_ && controller.player.is_paused()) {
        return task_ + ", and then paused";
    }
    return controller.is_panel_in_sight() && since_turn_.seconds() > seconds_until_note ? task_ : "";
}

void BusyLoop::draw_picture() const {
    const editor::Controller& controller = hooks_->controller;
    const Index height = window_.frame().height;
    const Frame uncovered = picture_->uncovered_stage;
    if (picture_->placement) {
        const auto [from, to] = shared_pixels(*picture_->placement, uncovered, controller.placement_while_busy());
        last_frame_.put(from, to, height);
    } else {
        const Frame stage = controller.stage();
        const Box from = whole({uncovered.width, uncovered.height});
        last_frame_.put(from,
                        moved(from, {(stage.width - picture_->stage.width) / 2, (stage.height - uncovered.height) / 2}),
                        height);
    }
    if (const Box panel{{uncovered.width, 0}, {last_frame_.frame().width - uncovered.width, uncovered.height}};
        controller.is_panel_in_sight()) {
        last_frame_.put(panel, {{window_.frame().width - panel.size.width, 0}, panel.size}, height);
    }
}

void BusyLoop::draw(std::optional<double> share) {
    GLint drawn = 0;
    GLint read = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const Frame frame = window_.frame();
    if (is_amid_frame_) {
        unfinished_frame_.take(frame);
    }

    constexpr std::array<float, 4> black{0, 0, 0, 1};
    glClearBufferfv(GL_COLOR, 0, black.data());
    if (picture_) {
        draw_picture();
    }
    if (const std::string text = note_text(); !text.empty()) {
        (note_ ? *note_ : note_.emplace(window_))
            .draw(text, share, since_turn_.seconds(), hooks_ ? hooks_->controller.uncovered_stage() : frame);
    }
    window_.present();
    since_drawn_.lap();

    if (is_amid_frame_) {
        const Box all = whole({frame.width, frame.height});
        unfinished_frame_.put(all, all, frame.height);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(drawn));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(read));
}

} // namespace chromalife::viewer
