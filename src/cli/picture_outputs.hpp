#pragma once

#include "cli/outputs.hpp"
#include "formats/video/codecs.hpp"

namespace chromalife::cli {

/// How a run writes its pictures.
struct PictureOptions {
    PictureOptions(const Arguments& arguments, const film::Schedule& the_schedule);

    const film::Schedule& schedule;
    PixelFormat format;
    std::optional<io::Codec> codec;
    bool reverses;
    bool prints_progress;
    std::filesystem::path sound;

    /// Whether {generation} counts the frames of a sequence, which are then not one to a generation in their order.
    [[nodiscard]] bool counts_frames() const { return schedule.options().duration || reverses; }
};

[[nodiscard]] std::unique_ptr<Output> make_png_output(const OutputName& name, const PictureOptions& options);
/// Throws an InputError if the file cannot hold the codec or the alpha.
[[nodiscard]] std::unique_ptr<Output> make_video_output(const OutputName& name, const PictureOptions& options);
/// Frames on standard output, as PPM, or with alpha as PAM.
[[nodiscard]] std::unique_ptr<Output> make_standard_output(const PictureOptions& options);

} // namespace chromalife::cli
