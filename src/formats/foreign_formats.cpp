#include "formats/foreign_formats.hpp"

#include "formats/streams/text_file.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace chromalife::io {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
    /// A question mark stands for any byte.
    std::string_view signature;
    std::string_view name;
    std::string_view advice;
    std::size_t offset = 0;
};

constexpr std::string_view convert_picture = "convert it to PNG or JPEG, the pictures that chromalife reads";
constexpr std::string_view take_frame = "save one of its frames as PNG or JPEG, the pictures that chromalife reads";
constexpr std::string_view unpack_archive = "unpack it, and give one of the files in it";
constexpr std::string_view unpack_file = "unpack it first; only gzip is read as it is";

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"RIFF????WEBP", "a WebP picture", convert_picture},
    {"GIF8?a", "a GIF picture", convert_picture},
    {"BM", "a BMP picture", convert_picture},
    {"II*\0"sv, "a TIFF picture", convert_picture},
    {"MM\0*"sv, "a TIFF picture", convert_picture},
    {"ftypavi", "an AVIF picture", convert_picture, 4},
    {"ftyphei", "a HEIC picture", convert_picture, 4},
    {"8BPS", "a Photoshop picture", convert_picture},
    {"P6\n", "a PPM picture", convert_picture},
    {"%PDF-", "a PDF document", convert_picture},
    {"ftyp", "an MP4 or QuickTime video", take_frame, 4},
    {"\x1a\x45\xdf\xa3", "a WebM or Matroska video", take_frame},
    {"PK", "a zip archive", unpack_archive},
    {"7z\xbc\xaf\x27\x1c", "a 7z archive", unpack_archive},
    {"ustar", "a tar archive", unpack_archive, 257},
    {"\xfd\x37zXZ", "packed with xz", unpack_file},
    {"\x28\xb5\x2f\xfd", "packed with zstd", unpack_file},
});

bool starts_as(std::string_view bytes, const ForeignFormat& format) {
    const std::string_view part = bytes.substr(std::min(format.offset, bytes.size()), format.signature.size());
    return std::ranges::equal(format.signature, part,
                              [](char wanted, char byte) { return wanted == '?' || wanted == byte; });
}

/// A pattern's title may well start with "BM" or "P6", but a pattern holds no control character other than these.
bool is_plain_text(std::string_view bytes) {
    return std::ranges::all_of(bytes, [](char letter) {
        return static_cast<unsigned char>(letter) >= ' ' || "\t\n\f\r\x1a"sv.find(letter) != std::string_view::npos;
    });
}

bool is_svg(std::string_view bytes) {
    return bytes.starts_with("<svg") || (bytes.starts_with("<?xml") && bytes.find("<svg") != std::string_view::npos);
}

} // namespace

void refuse_foreign_format(const std::string& name, std::string_view first_bytes) {
    const auto format =
        std::ranges::find_if(foreign_formats, [&](const ForeignFormat& one) { return starts_as(first_bytes, one); });
    if (format != foreign_formats.end() && (!is_plain_text(first_bytes) || first_bytes.starts_with('%'))) {
        throw InputError(fmt::format("{} is {}; {}", name, format->name, format->advice));
    }
    if (is_svg(first_bytes)) {
        throw InputError(fmt::format("{} is an SVG drawing; {}", name, convert_picture));
    }
    if (!may_be_text(first_bytes)) {
        throw InputError(fmt::format("{} is binary data, not a pattern, PNG, JPEG, scene or checkpoint", name));
    }
}

} // namespace chromalife::io
