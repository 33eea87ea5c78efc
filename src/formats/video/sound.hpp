#pragma once

#include "core/settings/script.hpp"

#include <filesystem>

namespace chromalife::io {

/// For each Band.
using Loudnesses = std::array<Loudness, band_names.size()>;

/// Has ffmpeg decode the first sound track of a file. Throws an InputError if it has none, or one that is too long.
[[nodiscard]] Loudnesses measure_sound(const std::filesystem::path& file);

} // namespace chromalife::io
