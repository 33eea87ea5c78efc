#include "formats/video/video.hpp"

#include "core/base/text.hpp"
#include "formats/streams/text_file.hpp"
#include "system/platform/interrupts.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {
namespace {

std::string as_file(const OutputFile& file) {
    return as_ffmpeg_file(file.working_path());
}

FfmpegArguments joined(FfmpegArguments first, const FfmpegArguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

FfmpegArguments frames_input(const VideoFormat& format) {
    const auto [has_alpha, bits] = format.pixels;
    return {"-f",
            "rawvideo",
            "-pixel_format",
            bits > 8 ? (has_alpha ? "rgba64be" : "rgb48be") : (has_alpha ? "rgba" : "rgb24"),
            "-video_size",
            fmt::format("{}x{}", format.frame.width, format.frame.height),
            "-framerate",
            fmt::to_string(format.fps),
            "-i",
            "pipe:0"};
}

FfmpegArguments sound_input(const std::optional<VideoFormat::Sound>& sound) {
    if (!sound) {
        return {};
    }
    return {"-ss", fmt::format("{:.6f}", sound->skipped),
            "-t",  fmt::format("{:.6f}", sound->seconds),
            "-i",  as_ffmpeg_file(sound->file)};
}

} // namespace

VideoWriter::VideoWriter(const std::filesystem::path& path, const VideoFormat& format) : file_(path), fps_(format.fps) {
    const Frame frame = format.frame;
    const std::string extension = extension_of(path);
    constexpr Index longest_side = 16'254; // ffmpeg takes no square larger than this.
    if (std::max(frame.width, frame.height) > longest_side) {
        throw InputError(
            fmt::format("{}: a video may be at most {} pixels a side, and this one would be {}x{}; give a --frame",
                        path.string(), longest_side, frame.width, frame.height));
    }
    if (extension == ".gif" && fps_ > 50) {
        throw InputError(
            fmt::format("{}: players show a GIF at no more than 50 frames a second; lower --fps", path.string()));
    }
    if (const std::optional<Codec> codec = codec_for(path, format)) {
        check_encoders(path, *codec, format);
        const FfmpegArguments inputs = joined(frames_input(format), sound_input(format.sound));
        start(joined(joined(inputs, encoding(path, *codec, format, file_.is_stream())), {as_file(file_)}));
    } else {
        start(joined(frames_input(format), {"-c:v", "png", "-compression_level", "1", "-f", "nut",
                                            as_file(lossless_.emplace(scratch_path(path)))}));
    }
}

void VideoWriter::start(const FfmpegArguments& arguments) {
    try {
        ffmpeg_.emplace(joined({"ffmpeg", "-nostdin", "-loglevel", "error", "-y"}, arguments));
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot write {}: ffmpeg did not start ({}); install it, or write a PNG sequence",
                                file_.target().string(), error.code().message()));
    }
}

void VideoWriter::wait() {
    const auto [succeeded, messages, signal] = ffmpeg_->finish();
    if (signal != 0) {
        if (platform::is_told_to_give_up()) {
            throw Interrupted(file_.target());
        }
        constexpr int sigkill = 9;
        throw Error(fmt::format("cannot write {}: ffmpeg was killed by signal {}{}", file_.target().string(), signal,
                                signal == sigkill ? ", as happens when memory runs out; try a smaller --frame" : ""));
    }
    if (!succeeded && messages.empty()) {
        throw Error(fmt::format("cannot write {}: ffmpeg stopped without a word, as it does when something kills it",
                                file_.target().string()));
    }
    // It exits with 0 after some failures, a full disk among them, but it reports them all.
    if (std::string_view lines = trimmed(messages); !succeeded || lowercase(lines).find("error") != std::string::npos) {
        throw Error(fmt::format("cannot write {}: ffmpeg failed: {}", file_.target().string(), take_line(lines)));
    }
}

void VideoWriter::write_row(std::string_view pixels) {
    if (!ffmpeg_->write(pixels)) {
        wait();
        throw Error(fmt::format("cannot write {}: ffmpeg stopped reading frames", file_.target().string()));
    }
}

void VideoWriter::finish_as(const std::filesystem::path& path) {
    wait();
    if (lossless_) {
        const OutputFile palette(scratch_path(file_.target()));
        start({"-i", as_file(*lossless_), "-vf", "palettegen=reserve_transparent=0", "-c:v", "png", "-f", "nut",
               as_file(palette)});
        wait();
        start({"-i", as_file(*lossless_), "-i", as_file(palette), "-lavfi", "paletteuse=dither=none", "-r",
               fmt::to_string(fps_), "-f", "gif", as_file(file_)});
        wait();
    }
    if (std::error_code error; std::filesystem::file_size(file_.working_path(), error) == 0) {
        throw Error(fmt::format("cannot write {}: ffmpeg wrote nothing", file_.target().string()));
    }
    file_.commit_as(path);
}

} // namespace chromalife::io
