#pragma once

#include "core/settings/view.hpp"
#include "system/gl/readback.hpp"

#include <memory>
#include <thread>

namespace chromalife::viewer {

/// Writes the newest picture to standard output as PPM, at a steady rate and on a thread of its own. A reader that is
/// slow gets fewer frames, and holds nothing up.
class FrameOutput {
public:
    FrameOutput(Frame frame, double frames_a_second);
    FrameOutput(const FrameOutput&) = delete;
    FrameOutput& operator=(const FrameOutput&) = delete;
    ~FrameOutput();

    [[nodiscard]] Frame frame() const { return frame_; }
    /// Whether the last picture has been taken.
    [[nodiscard]] bool wants_picture() const;
    /// Starts to read it from the device.
    void offer(const gl::Texture& picture) { readback_.start(picture, gl::ivec(frame_.width, frame_.height)); }
    [[nodiscard]] bool is_reading() const { return readback_.is_under_way(); }
    /// Passes it on, if it has arrived.
    void collect();
    [[nodiscard]] bool has_lost_reader() const;

private:
    struct Shared;

    Frame frame_;
    gl::Readback readback_;
    std::shared_ptr<Shared> shared_;
    std::thread writer_;
};

} // namespace chromalife::viewer
