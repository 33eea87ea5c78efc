#pragma once

#include "core/world/bitmap.hpp"
#include "formats/video/codecs.hpp"
#include "system/platform/child_process.hpp"

/// Frames that follow one another in a pipe, as binary PPM or PAM: what ffmpeg writes, and `-o -`.
namespace chromalife::io {

/// Nothing at the end, also if that cuts a frame short. A frame with transparency is its colors on black, or if
/// `takes_opacity` that alone. Throws an InputError for anything but a frame of 8 bits.
[[nodiscard]] std::optional<Bitmap> read_frame(std::FILE* stream, bool takes_opacity);

/// An ffmpeg that writes the frames of an input, through some filters, to its output(). Throws an InputError if there
/// is no ffmpeg.
[[nodiscard]] std::unique_ptr<platform::ChildProcess> start_decoder(FfmpegArguments input, const std::string& filters);

/// Waits for one whose frames have ended. Empty if it met no trouble.
[[nodiscard]] std::string decoders_complaint(platform::ChildProcess& decoder);

} // namespace chromalife::io
