#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The markup of forums, mail and chat: BBCode, HTML, Markdown and quoting with >.
namespace chromalife::io {

/// A text without its markup, cut wherever a block of code or a quotation starts or ends.
struct PlainText {
    struct Part {
        std::size_t start;
        bool is_quoted;
    };

    /// Lines keep their numbers, unless a tag such as <br> breaks one.
    std::string text;
    std::vector<Part> parts;

    [[nodiscard]] std::string_view part(std::size_t number) const;
};

/// False for most files, which then need no copy.
[[nodiscard]] bool may_have_markup(std::string_view text);
[[nodiscard]] bool starts_with_tag(std::string_view line);
[[nodiscard]] PlainText without_markup(std::string_view text);

} // namespace chromalife::io
