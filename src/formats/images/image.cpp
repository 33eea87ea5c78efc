#include "formats/images/image.hpp"

#include "core/base/text.hpp"
#include "system/platform/machine.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

namespace chromalife::io {

bool is_png(std::string_view first_bytes) {
    return first_bytes.starts_with("\x89PNG");
}

bool is_jpeg(std::string_view first_bytes) {
    return first_bytes.starts_with("\xff\xd8\xff");
}

bool is_all_black(std::span<const Rgb> pixels) {
    // Printers' black is 35 on a screen.
    constexpr std::uint8_t brightest_black = 40;
    return std::ranges::all_of(pixels, [](Rgb color) { return std::ranges::max(color) <= brightest_black; });
}

void check_pixel_count(const Image& image) {
    if (image.size.cells() > max_image_pixels) {
        throw InputError(fmt::format("{} is {} pixels, and an image may have at most {} in all", image.name,
                                     to_string(image.size, 2), max_image_pixels));
    }
}

void check_room_to_decode(const std::string& name, Size size, int bytes_per_pixel) {
    const auto needed = static_cast<double>(size.cells() * bytes_per_pixel);
    if (const auto free = static_cast<double>(platform::free_memory()); needed > free) {
        throw InputError(fmt::format("{} needs {} for its {} pixels and {} is free; scale it down first", name,
                                     format_bytes(needed), to_string(size, 2), format_bytes(free)));
    }
}

} // namespace chromalife::io
