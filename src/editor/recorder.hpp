#pragma once

#include "editor/studio.hpp"
#include "io/video.hpp"

namespace chromalife::viewer {

/// Makes a video of the studio's world. Whatever throws here has ended the recording.
class Recorder {
public:
    Recorder(Studio& studio, Messages& messages) : studio_(studio), messages_(messages) {}

    [[nodiscard]] bool is_on() const { return video_.has_value(); }

    /// The world as it is now is the first frame.
    void start(Frame frame);
    void take_frame();
    void stop();

private:
    Studio& studio_;
    Messages& messages_;
    std::optional<io::VideoWriter> video_;
    std::filesystem::path path_;
    Frame frame_;
};

} // namespace chromalife::viewer
