#pragma once

#include "core/settings/script.hpp"

#include <filesystem>

namespace chromalife::io {

using Loudnesses = PerBand<Loudness>;

/// Has ffmpeg decode the first sound track of a file. Throws an InputError if it has none, or one that is too long.
[[nodiscard]] Loudnesses measure_sound(const std::filesystem::path& file);

} // namespace chromalife::io
