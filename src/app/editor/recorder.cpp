#include "app/editor/recorder.hpp"

namespace chromalife::editor {

void Recorder::start(Frame frame) {
    const View& view = session_.simulator().view();
    path_ = session_.free_path(".mp4");
    frame_ = frame;
    video_.emplace(path_, io::VideoFormat{frame, std::clamp(view.speed, 1.0, 60.0), view.palette.background});
    take_frame();
}

void Recorder::take_frame() {
    View view = session_.shown_view();
    view.frame = frame_;
    try {
        pipeline_.take(
            session_.simulator(), {.view = view, .trail_wait = TrailWait::if_storable},
            [this](const PendingPicture& picture) { picture([&](std::string_view row) { video_->write_row(row); }); });
    } catch (...) {
        pipeline_ = {};
        video_.reset();
        throw;
    }
}

void Recorder::stop() {
    try {
        pipeline_.flush();
        path_ = io::unused_path(path_);
        video_->finish_as(path_);
    } catch (...) {
        video_.reset();
        throw;
    }
    video_.reset();
    session_.tell_saved(path_);
}

} // namespace chromalife::editor
