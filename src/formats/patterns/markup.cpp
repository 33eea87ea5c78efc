#include "formats/patterns/markup.hpp"

#include "core/base/text.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/streams/text_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace chromalife::io {
namespace {

constexpr std::string_view lowercase_letters = "abcdefghijklmnopqrstuvwxyz";

/// What a piece of markup does to the text, besides vanishing.
enum class Break { none, line, paragraph, part };

struct Mark {
    std::size_t length;
    Break effect;
};

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

/// A tag of HTML or BBCode at the start of `line`.
std::optional<Mark> tag_at(std::string_view line) {
    constexpr std::size_t longest = 256;
    const bool is_html = line.starts_with('<');
    if (!is_html && !line.starts_with('[')) {
        return std::nullopt;
    }
    const std::size_t end = line.substr(0, longest).find_first_of(is_html ? "<>" : "[]", 1);
    if (end == std::string_view::npos || line[end] == line[0]) {
        return std::nullopt;
    }
    std::string_view inside = line.substr(1, end - 1);
    inside.remove_prefix(inside.starts_with('/') ? 1 : 0);
    const std::string name = lowercase(inside.substr(0, inside.find_first_of(" =/")));
    if (is_one_of(name, {"code", "pre", "tt", "textarea", "quote", "blockquote", "spoiler"})) {
        return Mark{end + 1, Break::part};
    }
    if (is_one_of(name, {"br", "p", "div"})) {
        return Mark{end + 1, name == "br" ? Break::line : Break::paragraph};
    }
    const bool is_style = is_one_of(name, {"a", "b", "i", "u", "em", "strong", "span", "font", "size", "color", "url",
                                           "wbr", "html", "body", "dl", "dt", "dd"});
    return is_style ? std::optional(Mark{end + 1, Break::none}) : std::nullopt;
}

/// Markdown's backticks or tildes at the start of `line`, with the name of a language if one follows.
std::optional<Mark> fence_at(std::string_view line) {
    if (!line.starts_with('`') && !line.starts_with("~~~")) {
        return std::nullopt;
    }
    const std::size_t length = std::min(line.find_first_not_of(line[0]), line.size());
    const std::string_view word = line.size() - length < 16 ? trimmed(line.substr(length)) : "";
    const bool is_language = length >= 3 && !word.empty() && made_of(lowercase(word), lowercase_letters) &&
                             (!has_only_rle_symbols(word) || is_one_of(word, {"txt", "RLE"}));
    return Mark{is_language ? line.size() : length, Break::part};
}

struct Spelling {
    std::size_t length;
    std::string text;
};

/// An entity of HTML, or what typography has made of plain characters, at the start of `line`.
std::optional<Spelling> spelling_at(std::string_view line) {
    static constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"&amp;", "&"},        {"&lt;", "<"},       {"&gt;", ">"},           {"&quot;", "\""},
        {"&apos;", "'"},       {"&nbsp;", " "},     {"&#160;", " "},         {"&dollar;", "$"},
        {"&excl;", "!"},       {"&hellip;", "..."}, {"\xe2\x80\xa6", "..."}, // ellipsis
        {"\xe2\x80\x93", "-"},                                               // en dash
        {"\xe2\x80\x91", "-"},                                               // no-break hyphen
        {"\xe2\x80\x87", " "},                                               // figure space
        {"\xe2\x80\x89", " "},                                               // thin space
        {"\xe2\x80\x8c", ""},                                                // zero-width non-joiner
        {"\xe2\x80\x8d", ""},                                                // zero-width joiner
        {"\xe2\x80\x8e", ""},                                                // left-to-right mark
        {"\xe2\x81\xa0", ""},                                                // word joiner
        {"\xc2\xad", ""},                                                    // soft hyphen
    });
    for (const auto& [written, meant] : spellings) {
        if (line.starts_with(written)) {
            return Spelling{written.size(), std::string(meant)};
        }
    }
    const std::size_t end = line.substr(0, 10).find(';');
    if (!line.starts_with("&#") || end == std::string_view::npos) {
        return std::nullopt;
    }
    const bool is_hexadecimal = line[2] == 'x' || line[2] == 'X';
    int code = 0;
    const auto parsed = std::from_chars(&line[is_hexadecimal ? 3 : 2], &line[end], code, is_hexadecimal ? 16 : 10);
    const bool is_plain = code == '\n' || code == 0xa0 || (code >= ' ' && code <= '~');
    if (parsed.ptr != &line[end] || !is_plain) {
        return std::nullopt;
    }
    return Spelling{end + 1, {code == 0xa0 ? ' ' : static_cast<char>(code)}};
}

/// Takes the marks of any depth of quotation off `line`, each with its one space.
bool take_quotation(std::string_view& line) {
    bool found = false;
    for (;; found = true) {
        const std::string_view rest = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!rest.starts_with('>') && !rest.starts_with("&gt;")) {
            return found;
        }
        line = rest.substr(rest.starts_with('>') ? 1 : 4);
        line.remove_prefix(line.starts_with(' ') ? 1 : 0);
    }
}

class MarkupRemover {
public:
    PlainText remove(std::string_view text) && {
        while (!text.empty()) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(line.size() + 1, text.size()));
            add_line(line, text.starts_with('>'));
        }
        return std::move(plain_);
    }

private:
    void add_line(std::string_view line, bool is_next_quoted) {
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        // In a chat, one >>> sets off all the rest of a message.
        const bool quotes_rest = line.starts_with(">>> ") && !is_next_quoted && !plain_.parts.back().is_quoted;
        const bool is_quoted = take_quotation(line) && !quotes_rest;
        // Mail wraps a long quoted line, and leaves its end without a mark.
        const bool is_wrapped_end =
            !line.empty() && has_only_rle_symbols(line) && looks_like_cells(last_line_) && !has_any(last_line_, "!");
        if (is_quoted != plain_.parts.back().is_quoted && (is_quoted || !is_wrapped_end)) {
            plain_.parts.push_back({plain_.text.size(), is_quoted});
        }
        last_line_ = trimmed(line);

        // The caption that phpBB puts above code, and the line above a mail's signature.
        if (std::string_view rest = last_line_;
            (take_prefix(rest, "code:") && (take_prefix(rest, "select all") || rest.empty())) || last_line_ == "--") {
            take_prefix(rest, "/ show in viewer");
            apply(Break::part);
            line = last_line_ == "--" ? "" : rest;
        }
        // Backticks around a whole line or a rule set no block apart.
        const bool is_wrapped =
            last_line_.ends_with('`') && last_line_.starts_with('`') && !last_line_.starts_with("``");
        const bool has_inline_code = is_wrapped || lowercase(last_line_.substr(0, 8)).find("rule") != std::string::npos;

        start_line();
        while (!line.empty()) {
            line.remove_prefix(add_next(line, has_inline_code));
        }
        if (!ends_in_break_) {
            plain_.text += '\n';
        }
    }

    /// Returns how much of `line` it has dealt with.
    std::size_t add_next(std::string_view line, bool has_inline_code) {
        if (made_of(line.substr(0, 1), "<[`~")) {
            std::optional<Mark> mark = line[0] == '<' || line[0] == '[' ? tag_at(line) : fence_at(line);
            // A comment in a clean file may say anything.
            if (mark && (!in_comment_ || mark->length == line.size() || (has_tags_ && line[0] != '`'))) {
                has_tags_ = has_tags_ || !in_comment_;
                const bool is_inline = line[0] == '`' && mark->length == 1 && (has_inline_code || in_comment_);
                apply(is_inline || (in_comment_ && !has_tags_ && !is_closing(line)) ? Break::none : mark->effect);
                return mark->length;
            }
            if (mark) {
                add(line.substr(0, mark->length));
                return mark->length;
            }
        } else if (made_of(line.substr(0, 1), "&\xe2\xc2")) {
            if (const auto spelling = spelling_at(line)) {
                add(spelling->text);
                return spelling->length;
            }
        } else if (line[0] == '\\' && line.size() > 1 && !in_comment_ && made_of(line.substr(1, 1), "*.!#$_-[]")) {
            add(line.substr(1, 1));
            return 2;
        }
        const std::size_t length = std::min(line.find_first_of("<[`~&\\\xe2\xc2", 1), line.size());
        add(line.substr(0, length));
        return length;
    }

    static bool is_closing(std::string_view mark) { return mark.starts_with("```") || mark.substr(1).starts_with('/'); }

    void add(std::string_view text) {
        if (text == "\n") {
            apply(Break::line);
            return;
        }
        if (const std::string_view visible = trimmed(text); is_blank_ && !visible.empty()) {
            is_blank_ = false;
            in_comment_ = visible[0] == '#' || visible[0] == '!';
        }
        ends_in_break_ = ends_in_break_ && text.empty();
        plain_.text += text;
    }

    void apply(Break effect) {
        if (effect == Break::part) {
            plain_.parts.push_back({plain_.text.size(), plain_.parts.back().is_quoted});
            is_blank_ = true;
            in_comment_ = false;
        } else if (effect == Break::line || (effect == Break::paragraph && !is_blank_)) {
            plain_.text += '\n';
            start_line();
            ends_in_break_ = true;
        }
    }

    void start_line() {
        is_blank_ = true;
        in_comment_ = ends_in_break_ = false;
    }

    PlainText plain_{.parts = {{0, false}}};
    std::string_view last_line_;
    /// Whether there has been a tag or fence outside comments.
    bool has_tags_ = false;

    // Of the line that is being written:
    bool is_blank_ = true;
    bool in_comment_ = false;
    /// A tag has ended it already.
    bool ends_in_break_ = false;
};

} // namespace

std::string_view PlainText::part(std::size_t number) const {
    const std::size_t end = number + 1 < parts.size() ? parts[number + 1].start : text.size();
    return std::string_view(text).substr(parts[number].start, end - parts[number].start);
}

bool may_have_markup(std::string_view text) {
    const auto has = [&](auto mark) { return text.find(mark) != std::string_view::npos; };
    return std::ranges::any_of(std::string_view(">]`~&\\\xe2\xc2"), has) || has("\n--") || has("Code:") || has("CODE:");
}

bool starts_with_tag(std::string_view line) {
    return tag_at(line).has_value();
}

PlainText without_markup(std::string_view text) {
    return MarkupRemover().remove(text);
}

} // namespace chromalife::io
