#pragma once

#include "core/settings/palette.hpp"
#include "core/settings/view.hpp"

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace chromalife::io {

inline constexpr Index max_image_pixels = Index{1} << 30;

/// A picture whose header has been read. Its pixels wait until it is known that there is room for them.
struct Image {
    std::string name;
    /// "PNG" or "JPEG".
    std::string_view format;
    /// The right way up.
    Size size;
    /// A PNG's text chunks.
    std::map<std::string, std::string, std::less<>> notes;
    /// Row by row from the top. What is transparent is black, and black ink on it is white.
    std::function<std::vector<Rgb>()> decode;
    /// The same with each pixel's opacity as its gray, or empty if none is transparent. It may be null then.
    std::function<std::vector<Rgb>()> decode_opacity;
};

[[nodiscard]] bool is_png(std::string_view first_bytes);
[[nodiscard]] bool is_jpeg(std::string_view first_bytes);

[[nodiscard]] Image read_png(const std::string& name, std::string bytes);
[[nodiscard]] Image read_jpeg(const std::string& name, std::string bytes);

/// Whether they are no brighter than a logo's black ink.
[[nodiscard]] bool is_all_black(std::span<const Rgb> pixels);

/// Throws an InputError if an image has more pixels than the limit.
void check_pixel_count(const Image& image);
/// Throws an InputError unless that many bytes for each pixel are free.
void check_room_to_decode(const std::string& name, Size size, int bytes_per_pixel);

} // namespace chromalife::io
