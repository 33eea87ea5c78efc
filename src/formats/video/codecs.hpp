#pragma once

#include "core/settings/view.hpp"

#include <filesystem>

/// The ways to encode a video, as ffmpeg is told them.
namespace chromalife::io {

enum class Codec { h264, h264_444, vp9, prores, hap, ffv1 };
inline constexpr std::array<std::string_view, 6> codec_names{"h264", "h264-444", "vp9", "prores", "hap", "ffv1"};

struct VideoFormat {
    Frame frame;
    double fps = 30;
    /// What a side is padded with, where the codec needs it to be longer.
    Rgb background{};
    PixelFormat pixels;
    /// Without it, the one that suits the extension.
    std::optional<Codec> codec;

    struct Sound {
        std::filesystem::path file;
        /// The seconds of sound that come before the video starts, and the video's length.
        double skipped;
        double seconds;
    };
    std::optional<Sound> sound;
};

using FfmpegArguments = std::vector<std::string>;

[[nodiscard]] bool is_video_extension(std::string_view extension);

/// Empty for a GIF. Throws an InputError if the file cannot hold the codec, or that cannot keep the alpha.
[[nodiscard]] std::optional<Codec> codec_for(const std::filesystem::path& path, const VideoFormat& format);
/// Throws an InputError if the ffmpeg in the PATH says that it lacks an encoder that this needs.
void check_encoders(const std::filesystem::path& path, Codec codec, const VideoFormat& format);
/// Whether it keeps one color for each 2x2 pixels.
[[nodiscard]] bool subsamples_color(Codec codec);

/// What stands between ffmpeg's inputs and its output, which may be a stream that cannot seek.
[[nodiscard]] FfmpegArguments encoding(const std::filesystem::path& path, Codec codec, const VideoFormat& format,
                                       bool is_stream);

/// With the prefix, ffmpeg takes no name for an option or a protocol.
[[nodiscard]] inline std::string as_ffmpeg_file(const std::filesystem::path& path) {
    return "file:" + path.string();
}

} // namespace chromalife::io
