#include "io/video.hpp"

#include "base/text.hpp"
#include "io/streams/text_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace chromalife::io {
namespace {

using Arguments = std::vector<std::string>;

/// With the prefix, ffmpeg takes no name for an option or a protocol.
std::string as_file(const OutputFile& file) {
    return "file:" + file.working_path().string();
}

Arguments joined(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// What browsers play: 4:2:0, and so even sides, converted and tagged as BT.709 so that no player has to guess.
Arguments browser_encoding(const std::string& extension, Frame frame, Rgb background) {
    const std::string filters = fmt::format(
        "pad={}:{}:0:0:0x{:02x},scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=yuv420p,"
        "setparams=color_primaries=bt709:color_trc=iec61966-2-1",
        round_up(frame.width, 2), round_up(frame.height, 2), fmt::join(background, ""));
    // Since 7.1 ffmpeg takes the tags from the frames, and before that from these options.
    const Arguments colors{"-vf",   filters,      "-colorspace",  "bt709",        "-color_primaries",
                           "bt709", "-color_trc", "iec61966-2-1", "-color_range", "tv"};
    if (extension == ".webm") {
        return joined(
            colors, {"-c:v", "libvpx-vp9", "-crf", "22", "-b:v", "0", "-row-mt", "1", "-cpu-used", "5", "-f", "webm"});
    }
    return joined(colors, {"-c:v", "libx264", "-crf", "16", "-preset", "veryfast", "-movflags", "+faststart", "-f",
                           extension.substr(1)});
}

} // namespace

bool is_video_extension(std::string_view extension) {
    return extension == ".mp4" || extension == ".webm" || extension == ".mov" || extension == ".gif";
}

VideoWriter::VideoWriter(const std::filesystem::path& path, Frame frame, double fps, Rgb background)
    : file_(path), fps_(fps) {
    const std::string extension = extension_of(path);
    constexpr Index longest_side = 16'254; // ffmpeg takes no square larger than this.
    if (std::max(frame.width, frame.height) > longest_side) {
        throw InputError(
            fmt::format("{}: a video may be at most {} pixels a side, and this one would be {}x{}; give a --frame",
                        path.string(), longest_side, frame.width, frame.height));
    }
    if (extension == ".gif" && fps > 50) {
        throw InputError(
            fmt::format("{}: players show a GIF at no more than 50 frames a second; lower --fps", path.string()));
    }
    const Arguments input{"-f",         "rawvideo",          "-pixel_format",
                          "rgb24",      "-video_size",       fmt::format("{}x{}", frame.width, frame.height),
                          "-framerate", fmt::to_string(fps), "-i",
                          "pipe:0"};
    if (extension == ".gif") {
        start(joined(input, {"-c:v", "png", "-compression_level", "1", "-f", "nut", as_file(lossless_.emplace(path))}));
    } else {
        start(joined(joined(input, browser_encoding(extension, frame, background)), {as_file(file_)}));
    }
}

void VideoWriter::start(const Arguments& arguments) {
    try {
        ffmpeg_.emplace(joined({"ffmpeg", "-nostdin", "-loglevel", "error", "-y"}, arguments));
    } catch (const std::system_error& error) {
        throw Error(fmt::format("cannot write {}: ffmpeg did not start ({}); install it, or write a PNG sequence",
                                file_.target().string(), error.code().message()));
    }
}

void VideoWriter::wait() {
    // It exits with 0 after some failures, a full disk among them, but it reports them all.
    const auto [succeeded, messages] = ffmpeg_->finish();
    if (std::string_view lines = trimmed(messages); !succeeded || lowercase(lines).find("error") != std::string::npos) {
        throw Error(fmt::format("cannot write {}: ffmpeg failed: {}", file_.target().string(),
                                lines.empty() ? "it gave no reason" : take_line(lines)));
    }
}

void VideoWriter::write_row(std::span<const Rgb> pixels) {
    if (!ffmpeg_->write(bytes_of(pixels))) {
        wait();
        throw Error(fmt::format("cannot write {}: ffmpeg stopped reading frames", file_.target().string()));
    }
}

void VideoWriter::finish_as(const std::filesystem::path& path) {
    wait();
    if (lossless_) {
        const OutputFile palette(file_.target());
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
