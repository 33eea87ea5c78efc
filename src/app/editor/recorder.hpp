#pragma once

#include "app/editor/edit_session.hpp"
#include "formats/video/video.hpp"
#include "simulation/simulator/frame_pipeline.hpp"

namespace chromalife::editor {

/// Makes a video of the simulator's world. Whatever throws here has ended the recording.
class Recorder {
public:
    explicit Recorder(EditSession& session) : session_(session) {}

    [[nodiscard]] bool is_on() const { return video_.has_value(); }

    /// The world as it is now is the first frame.
    void start(Frame frame);
    void take_frame();
    void stop();

private:
    EditSession& session_;
    std::optional<io::VideoWriter> video_;
    FramePipeline pipeline_;
    std::filesystem::path path_;
    Frame frame_;
};

} // namespace chromalife::editor
