#pragma once

#include "core/world/bitmap.hpp"

#include <string>

/// Bytes in a scene: packed with zstd, and written in hexadecimal.
namespace chromalife::io {

[[nodiscard]] std::string packed_text(std::string_view bytes);
/// Throws an InputError if the text is damaged, or holds more than `most` bytes.
[[nodiscard]] std::string unpacked_text(std::string_view text, std::size_t most);

/// "WxH:" and the pixels.
[[nodiscard]] std::string packed_picture(const Bitmap& picture);
[[nodiscard]] Bitmap unpacked_picture(std::string_view text);

} // namespace chromalife::io
