#pragma once

#include "formats/streams/text_file.hpp"

#include <toml++/toml.h>

namespace chromalife::io {

/// Throws an InputError with the place of a mistake and, where one line can be mended, what to write there.
[[nodiscard]] toml::table read_toml(const TextFile& file);

} // namespace chromalife::io
