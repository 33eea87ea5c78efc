#include "render/painter.hpp"
#include "simulation/scene/presets.hpp"
#include "simulation/simulator/simulator.hpp"
#include "system/gl/lazy_context.hpp"

namespace chromalife {

Painter& Simulator::painter(std::size_t screen) {
    painters_.resize(std::max(painters_.size(), screen + 1));
    if (!painters_[screen]) {
        painters_[screen] = std::make_unique<Painter>(
            *engine_,
            context_->device_for(
                "a picture that is 3D, finished or blended, or has a --frame, hexagons or a fractional --zoom,"));
    }
    return *painters_[screen];
}

void Simulator::draw(const View& view, Frame frame, TrailWait trail_wait, std::size_t screen) {
    painter(screen).draw(view, frame, trail_wait);
}

bool Simulator::frames_by_itself(const View& view) const {
    // Without OpenGL there are only pictures of whole pixels a cell.
    return world().is_unbounded() && !view.frame && !view.zoom && !view.zoom_frame && can_be_centered(subject()) &&
           context_->device() != nullptr;
}

Frame Simulator::picture_frame(const View& view) const {
    const Box cells = subject();
    return chromalife::picture_frame(frames_by_itself(view) ? as_in_window(view, cells) : view, cells.size,
                                     world().dimensions());
}

Shot Simulator::as_drawable(Shot shot) {
    if (frames_by_itself(shot.view)) {
        shot.view = as_in_window(shot.view, subject());
    }
    if (!preset_.empty() && shot.view.finish != Finish{} && context_->device() == nullptr) {
        SettingsBuilder builder;
        builder.set_all(find_preset(preset_).scene.settings);
        shot.view.finish = builder.resolve().view.finish == shot.view.finish ? Finish{} : shot.view.finish;
    }
    return shot;
}

void Simulator::prepare_picture(const Shot& shot) {
    const Shot drawable = as_drawable(shot);
    check_picture_size(drawable.view, world(), subject());
    if (!is_plain_picture(drawable, world())) {
        static_cast<void>(painter());
    }
}

PendingPicture Simulator::start_picture(Shot shot, std::size_t screen) {
    const Proof proof = without_guesses();
    shot = as_drawable(std::move(shot));
    check_picture_size(shot.view, world(), subject());
    if (!is_plain_picture(shot, world())) {
        return start_painted_picture(painter(screen), shot, picture_frame(shot.view));
    }
    return engine_->device_images() != nullptr ? start_plain_picture(*engine_, painter(screen), shot) : nullptr;
}

void Simulator::take_picture(Shot shot, const ByteSink& sink) {
    if (const PendingPicture pending = start_picture(shot)) {
        pending(sink);
        return;
    }
    const Proof proof = without_guesses();
    shot = as_drawable(std::move(shot));
    if (is_plain_picture(shot, world())) {
        take_plain_picture(*engine_, shot, sink);
    } else {
        take_painted_picture(painter(), shot, picture_frame(shot.view), sink);
    }
}

void Simulator::take_picture(const View& view, const RowSink& sink, TrailWait trail_wait) {
    take_picture(Shot{.view = view, .trail_wait = trail_wait}, [&](std::string_view row) {
        sink({reinterpret_cast<const Rgb*>(row.data()), row.size() / sizeof(Rgb)});
    });
}

} // namespace chromalife
