#pragma once

#include <string>
#include <string_view>

namespace chromalife::io {

/// Whether a file that starts with these bytes can be text, in UTF-8, UTF-16 or an 8-bit code page.
[[nodiscard]] bool may_be_text(std::string_view first_bytes);

/// A text as the readers want it, however it was saved: UTF-8 without a byte order mark, with \n for every line end
/// and plain spaces for typographic ones.
class TextFile {
public:
    TextFile(std::string name, std::string bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }

    /// "name:line:column" for the start of `part`, a view into text().
    [[nodiscard]] std::string place_of(std::string_view part) const;
    /// Throws an InputError that starts with the place.
    [[noreturn]] void fail(std::string_view part, std::string_view problem) const;

private:
    std::string name_;
    std::string text_;
};

/// Takes the first line off `text`, and returns it trimmed.
std::string_view take_line(std::string_view& text);

/// Takes `prefix`, given in lowercase, and the spaces after it off `text`, if it starts that way in any letter case.
bool take_prefix(std::string_view& text, std::string_view prefix);

} // namespace chromalife::io
