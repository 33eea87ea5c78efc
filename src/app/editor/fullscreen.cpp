#include "app/editor/fullscreen.hpp"

#include <utility>

namespace chromalife::editor {

bool Fullscreen::may_fill_screen() const {
    const World& world = simulator_.world();
    const Request& origin = simulator_.origin().request;
    return !is_fit_asked_for_ && origin.start == io::Start{} && origin.file.empty() && world.soup.density > 0 &&
           world.stencils.empty() && !world.is_unbounded();
}

void Fullscreen::update() {
    if (std::exchange(is_on_, desktop_.is_fullscreen()) != desktop_.is_fullscreen()) {
        seconds_on_ = 0;
        seconds_at_rest_.reset();
    }
    simulator_.view().fills_screen = is_on_ && may_fill_screen();
}

void Fullscreen::let_time_pass(double seconds, Attention attention) {
    seconds_on_ += std::min(seconds, 0.1); // One long frame must not end the wait for the window to settle.
    if (attention == Attention::in_use) {
        wake();
    } else if (seconds_at_rest_) {
        *seconds_at_rest_ += seconds;
        if (*seconds_at_rest_ > (attention == Attention::hovering ? 8 : 2)) {
            seconds_at_rest_.reset();
        }
    }
}

void Fullscreen::note_pointer_moved() {
    // A window that grows to fill the screen moves under the pointer.
    if (seconds_on_ > 0.4) {
        wake();
    }
}

void Fullscreen::keep_whole_world_in_sight() {
    is_fit_asked_for_ = is_fit_asked_for_ || is_on_;
    update();
}

void Fullscreen::follow(const Change& change) {
    const auto is_fit = [](const SettingValue& value) { return value.setting->key == "fit"; };
    if (change.cause == Change::Cause::other_scene || std::ranges::any_of(change.values, is_fit)) {
        is_fit_asked_for_ = change.cause != Change::Cause::other_scene || simulator_.states_fit();
    }
}

} // namespace chromalife::editor
