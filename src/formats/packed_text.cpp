#include "formats/packed_text.hpp"

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"
#include "core/world/stencils.hpp"
#include "formats/checkpoint_frames.hpp"
#include "formats/images/image.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cstring>

namespace chromalife::io {

std::string packed_text(std::string_view bytes) {
    const std::string frame = packed_frame(bytes);
    return fmt::format("{:02x}", fmt::join(std::vector<std::uint8_t>(frame.begin(), frame.end()), ""));
}

std::string unpacked_text(std::string_view text, std::size_t most) {
    std::vector<std::uint8_t> packed(text.size() / 2);
    bool is_whole = true;
    for (std::size_t i = 0; i < packed.size(); ++i) {
        const char* const digits = text.data() + 2 * i;
        is_whole = is_whole && std::from_chars(digits, digits + 2, packed[i], 16).ptr == digits + 2;
    }
    std::optional<std::string> bytes = is_whole ? unpacked_frame(bytes_of<std::uint8_t>(packed), most) : std::nullopt;
    if (!bytes) {
        throw InputError("this packed data is damaged");
    }
    return std::move(*bytes);
}

std::string packed_picture(const Bitmap& picture) {
    return fmt::format("{}:{}", to_string(picture.size, 2), packed_text(bytes_of(std::span(picture.pixels))));
}

Bitmap unpacked_picture(std::string_view text) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    const std::vector<std::string_view> sides = split(text.substr(0, colon), 'x');
    if (sides.size() != 2 || colon == text.size()) {
        throw InputError("a stored picture starts with WxH: and its pixels");
    }
    const Index width = parse_integer(sides[0], 1, Mask::most_cells);
    const Size size{width, parse_integer(sides[1], 1, Mask::most_cells / width)};
    check_room_to_decode("a stored picture", size, 2 * sizeof(Rgb));
    const std::string bytes = unpacked_text(text.substr(colon + 1), size.cells() * sizeof(Rgb));
    if (bytes.size() != size.cells() * sizeof(Rgb)) {
        throw InputError("this picture has fewer pixels than its size");
    }
    Bitmap picture{size, std::vector<Rgb>(size.cells())};
    std::memcpy(picture.pixels.data(), bytes.data(), bytes.size());
    return picture;
}

} // namespace chromalife::io
