#include "app/editor/controller.hpp"

#include "app/editor/shortcuts.hpp"

#include <cmath>
#include <utility>

namespace chromalife::editor {

void Controller::handle(const Event& event) {
    if (const auto* const key = std::get_if<KeyPress>(&event); is_kiosk && (key == nullptr || key->chord != "Ctrl+Q")) {
        return;
    }
    if (!is_busy_) {
        view_amid_work_.reset();
    }
    messages.attempt([&] { std::visit([this](const auto& one) { on(one); }, event); });
}

bool Controller::needs_world(const Event& event) const {
    if (const auto* const key = std::get_if<KeyPress>(&event)) {
        return std::ranges::any_of(shortcuts(), [&](const Shortcut& shortcut) {
            return shortcut.needs_world && std::ranges::count(shortcut.chords, key->chord) > 0;
        });
    }
    if (const auto* const button = std::get_if<ButtonPress>(&event)) {
        return button->is_left && shows_flat();
    }
    return toolbox.is_dragging() || std::holds_alternative<FileDrop>(event) ||
           std::holds_alternative<CloseRequest>(event);
}

bool Controller::handle_while_busy(const Event& event) {
    if (const auto* const key = std::get_if<KeyPress>(&event); key != nullptr && key->chord == "Esc" && !is_kiosk) {
        return leave_replay_or_fullscreen(*this); // Esc's other uses cannot act during the work.
    }
    if (needs_world(event)) {
        return false;
    }
    const View before = simulator.view();
    is_busy_ = true;
    handle(event);
    is_busy_ = false;
    if (simulator.view() != before) {
        view_amid_work_ = simulator.view();
    }
    return true;
}

void Controller::go_to_object(const std::string& apgcode) {
    player.set_paused(true);
    const std::optional<Box> place = census.next_place_of(apgcode);
    if (!place) {
        messages.show("There is none of those any more");
        return;
    }
    follower.stop();
    toolbox.selection.set(*place);
    navigator().look_at(widened(*place, {20, 20}));
}

void Controller::follow(const Change& change) {
    if (change.renews_rules() || change.effect == Effect::restart) {
        census.clear();
    }
    has_new_scene_ |= change.cause == Change::Cause::other_scene;
    if (change.renews_rules() || change.cause == Change::Cause::edit || change.cause == Change::Cause::going_back) {
        identity.clear();
    }
    if (change.effect == Effect::restart || change.cause == Change::Cause::going_back) {
        toolbox.abandon_drag();
    }
    may_lose_work_ = may_lose_work_ && !change.is_action();
    if (const std::optional<View> moved = std::exchange(view_amid_work_, std::nullopt); moved && !has_new_scene_) {
        copy_viewpoint(*moved, simulator.view());
    }
}

void Controller::settle_view() {
    view_amid_work_.reset();
    fullscreen.update();
    settled_subject_ = simulator.subject();
    if (player.replay_progress()) {
        return;
    }
    if (std::exchange(has_new_scene_, false)) {
        toolbox.cancel_tool();
        const Box pattern = simulator.studied_pattern();
        toolbox.choose(is_for_drawing() && !simulator.world().has_levels() ? Tool::pencil : Tool::brush);
        if (!pattern.empty()) {
            navigator().close_in_on(pattern);
        }
    }
    navigator().hold_still();
    follower.update();
}

Frame Controller::stage() const {
    // The world must not jump whenever the panel comes and goes.
    return desktop.is_fullscreen() ? desktop.frame() : uncovered_stage();
}

Frame Controller::uncovered_stage() const {
    const Frame frame = desktop.frame();
    return {std::max<Index>(1, frame.width - (is_panel_in_sight() ? panel_width : 0)), frame.height};
}

Position Controller::cursor() const {
    const Frame frame = stage();
    return cursor_.value_or(Position{static_cast<double>(frame.width) / 2, static_cast<double>(frame.height) / 2});
}

View Controller::thumbnail_view() const {
    View view = for_any_frame(session.steady_view(), stage());
    view.frame = Autosave::picture_size;
    view.fit = Fit::cover;
    view.finish.bloom = 0;
    return view;
}

void Controller::keep_work() {
    session.autosave.update(thumbnail_view());
}

bool Controller::save_work() {
    const bool has_saved_other = save_other_work();
    messages.attempt([&] { keep_work(); });
    const bool rescued = std::ranges::any_of(session.rescue_folders(true), [&](const std::filesystem::path& folder) {
        return session.autosave.finish_in(folder);
    });
    if (player.recorder.is_on()) {
        messages.attempt([&] { player.recorder.stop(); });
    }
    return rescued && has_saved_other;
}

void Controller::quit() {
    if (!save_work() && !std::exchange(may_lose_work_, true)) {
        shows_panel = true;
        messages.tell("your work is not saved; quit again to lose it", true);
        return;
    }
    has_quit_ = true;
}

void Controller::on(const KeyPress& key) {
    for (const Shortcut& shortcut : shortcuts()) {
        if (std::ranges::count(shortcut.chords, key.chord) > 0 && (shortcut.repeats || !key.repeated)) {
            shortcut.act(*this, key.chord);
        }
    }
}

void Controller::on(const ButtonPress& button) {
    if (player.replay_progress()) { // The world is not on show yet.
        return;
    }
    if (!button.is_left) {
        other_moves_view_ = true;
    } else if (shows_flat()) {
        toolbox.press(cell_at_cursor(), button.control ? Tool::select : toolbox.tool(), button.shift);
    } else {
        left_moves_view_ = true;
    }
}

void Controller::on(const ButtonRelease& button) {
    (button.is_left ? left_moves_view_ : other_moves_view_) = false;
    if (button.is_left && !is_busy_) {
        toolbox.release();
    }
}

void Controller::on(const CursorMove& move) {
    const Position from = cursor();
    cursor_ = move.to;
    fullscreen.note_pointer_moved();
    if (left_moves_view_ || other_moves_view_) {
        navigator().drag_by({move.to.x - from.x, move.to.y - from.y});
    } else {
        toolbox.drag(cell_at_cursor());
    }
}

void Controller::on(const WheelTurn& wheel) {
    double steps = 0;
    notches_ = std::modf(notches_ + wheel.notches, &steps);
    if (steps != 0) {
        navigator().zoom_by(cursor(), static_cast<int>(steps));
    }
}

void Controller::on(const FileDrop& drop) {
    session.open({.file = drop.path});
}

} // namespace chromalife::editor
