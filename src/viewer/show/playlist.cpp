#include "viewer/playlist.hpp"

#include "base/stopwatch.hpp"

#include <fmt/format.h>

namespace chromalife::viewer {

void Playlist::move_on() {
    // One that cannot run here is passed over next time.
    const auto current =
        std::ranges::find(presets_, last_tried_.empty() ? simulator_.preset() : last_tried_, &Preset::name);
    const Preset& next =
        presets_[current == presets_.end() ? 0 : (current - presets_.begin() + 1) % std::ssize(presets_)];
    last_tried_ = next.name;
    const View view = session_.shown_view();
    messages_.attempt([&] {
        outgoing_ = {simulator_.open({.preset = next.name}), view, {}};
        messages_.show(fmt::format("{}: {}", next.name, next.scene.description));
        last_tried_.clear();
    });
}

void Playlist::update(double seconds) {
    // Opening a preset takes a moment, which must not eat up its fade.
    elapsed_ += outgoing_ ? std::min(seconds, 0.1) : seconds;
    if (elapsed_ >= seconds_each_) {
        elapsed_ = 0;
        move_on();
    } else if (elapsed_ >= fade_seconds()) {
        outgoing_.reset();
    } else if (outgoing_) {
        constexpr double budget = 0.004; // Most of a frame belongs to the world that is coming in.
        const std::int64_t due = outgoing_->pacer.due(seconds, outgoing_->view.speed, budget);
        if (due == 0) {
            return;
        }
        Simulator& fading = outgoing_->simulator;
        outgoing_->pacer.record(due, seconds_for([&] {
                                    fading.advance(due);
                                    fading.engine().wait();
                                }));
    }
}

void Playlist::draw(Frame frame) {
    if (outgoing_) {
        const double gone = elapsed_ / fade_seconds();
        canvas_.paint(frame, [&] { outgoing_->simulator.draw(outgoing_->view, frame); });
        canvas_.show(frame, {}, static_cast<float>(1 - gone * gone * (3 - 2 * gone)));
    }
}

} // namespace chromalife::viewer
