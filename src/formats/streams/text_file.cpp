#include "formats/streams/text_file.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <optional>

namespace chromalife::io {
namespace {

/// Which byte of each UTF-16 unit is the high one, going by the byte order mark or else by two ASCII letters.
std::optional<std::size_t> utf16_high_byte(std::string_view bytes) {
    for (const std::size_t high : {0, 1}) {
        const std::size_t low = 1 - high;
        if (bytes.starts_with(high == 0 ? "\xfe\xff" : "\xff\xfe") ||
            (bytes.size() >= 4 && bytes[high] == 0 && bytes[high + 2] == 0 && bytes[low] != 0 && bytes[low + 2] != 0)) {
            return high;
        }
    }
    return std::nullopt;
}

/// Half of a surrogate pair costs a letter, and not the file: it would be in a title or a remark.
std::string from_utf16(std::string_view bytes, std::size_t high) {
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    units += u'\n'; // The conversion reads the unit after a pair's first half without looking for the end.
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

/// No replacement is longer than what it replaces, so this works in place.
void normalize(std::string& text) {
    constexpr auto replacements = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"\r\r\n", "\n"},
        {"\r\n", "\n"},
        {"\r", "\n"},
        {"\xef\xbb\xbf", ""},  // byte order mark
        {"\xe2\x80\x8b", ""},  // zero-width space
        {"\x1a", ""},          // DOS end of file
        {"\xc2\xa0", " "},     // no-break space
        {"\xe2\x80\xaf", " "}, // narrow no-break space
        {"\xe2\x88\x92", "-"}, // minus sign
    });
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto letter = static_cast<unsigned char>(text[at]);
        const auto found = letter >= ' ' && letter < 0x80
                               ? replacements.end()
                               : std::ranges::find_if(
                                     replacements,
                                     [&](const auto& replacement) {
                                         return std::string_view(text).substr(at).starts_with(replacement.first);
                                     });
        if (found == replacements.end()) {
            text[kept++] = text[at++];
        } else {
            kept += found->second.copy(&text[kept], 1);
            at += found->first.size();
        }
    }
    text.resize(kept);
}

} // namespace

bool may_be_text(std::string_view first_bytes) {
    return utf16_high_byte(first_bytes) || first_bytes.find('\0') == std::string_view::npos;
}

TextFile::TextFile(std::string name, std::string bytes) : name_(std::move(name)), text_(std::move(bytes)) {
    if (const auto high = utf16_high_byte(text_)) {
        text_ = from_utf16(text_, *high);
    }
    normalize(text_);
}

std::string TextFile::place_of(std::string_view part) const {
    const std::string_view before = text().substr(0, part.data() - text_.data());
    return fmt::format("{}:{}:{}", name_, std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'));
}

void TextFile::fail(std::string_view part, std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", place_of(part), problem));
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trimmed(line);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (lowercase(text.substr(0, prefix.size())) != prefix) {
        return false;
    }
    text = trimmed(text.substr(prefix.size()));
    return true;
}

} // namespace chromalife::io
