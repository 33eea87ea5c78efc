#pragma once

#include "io/streams/output_file.hpp"
#include "platform/child_process.hpp"
#include "settings/view.hpp"

namespace chromalife::io {

[[nodiscard]] bool is_video_extension(std::string_view extension);

/// Feeds frames to ffmpeg. The extension picks the format, and the file appears when it is finished.
class VideoWriter {
public:
    /// An odd side is padded with `background`, where the format needs that. Throws an Error if there is no ffmpeg.
    VideoWriter(const std::filesystem::path& path, Frame frame, double fps, Rgb background);

    /// Rows follow one another from frame to frame.
    void write_row(std::span<const Rgb> pixels);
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
