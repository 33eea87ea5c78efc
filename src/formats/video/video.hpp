#pragma once

#include "formats/streams/output_file.hpp"
#include "formats/video/codecs.hpp"
#include "system/platform/child_process.hpp"

namespace chromalife::io {

/// Feeds frames to ffmpeg. The extension picks the format, and the file appears when it is finished.
class VideoWriter {
public:
    /// Throws an Error if there is no ffmpeg, and an InputError if it cannot write this.
    VideoWriter(const std::filesystem::path& path, const VideoFormat& format);

    /// Rows follow one another from frame to frame.
    void write_row(std::string_view pixels);
    void finish() { finish_as(file_.target()); }
    void finish_as(const std::filesystem::path& path);

private:
    void start(const std::vector<std::string>& arguments);
    void wait();

    OutputFile file_;
    /// A GIF's one palette depends on all of its frames, so they are first kept without loss.
    std::optional<OutputFile> lossless_;
    std::optional<platform::ChildProcess> ffmpeg_;
    double fps_;
};

} // namespace chromalife::io
