#include "simulation/scene/presets.hpp"
#include "simulation/simulator/backends.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife {

Renderer& Simulator::renderer(std::size_t screen) {
    renderers_.resize(std::max(renderers_.size(), screen + 1));
    if (!renderers_[screen]) {
        renderers_[screen] = backends_->make_renderer(
            *engine_, "a picture that is 3D, finished or blended, or has a --frame, hexagons or a fractional --zoom,");
    }
    return *renderers_[screen];
}

void Simulator::draw(const View& view, Frame frame, TrailWait trail_wait, std::size_t screen) {
    renderer(screen).draw(view, frame, trail_wait);
}

bool Simulator::frames_by_itself(const View& view) const {
    // Without OpenGL there are only pictures of whole pixels a cell.
    return world().is_unbounded() && !view.frame && !view.zoom && !view.zoom_frame && can_be_centered(subject()) &&
           backends_->can_render();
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
    if (!preset_.empty() && shot.view.finish != Finish{} && !backends_->can_render()) {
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
        static_cast<void>(renderer());
    }
}

PendingPicture Simulator::start_picture(Shot shot, std::size_t screen) {
    const Proof proof = without_guesses();
    shot = as_drawable(std::move(shot));
    check_picture_size(shot.view, world(), subject());
    const bool is_on_device = !is_plain_picture(shot, world()) || engine_->device_images() != nullptr;
    return is_on_device ? renderer(screen).start_picture(shot, picture_frame(shot.view)) : nullptr;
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
        renderer().take_picture(shot, picture_frame(shot.view), sink);
    }
}

void Simulator::take_picture(const View& view, const RowSink& sink, TrailWait trail_wait) {
    take_picture(Shot{.view = view, .trail_wait = trail_wait}, [&](std::string_view row) {
        sink({reinterpret_cast<const Rgb*>(row.data()), row.size() / sizeof(Rgb)});
    });
}

} // namespace chromalife
