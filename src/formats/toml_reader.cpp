#include "formats/toml_reader.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace chromalife::io {
namespace {

/// The library limits how deep brackets nest, but not keys, and it recurses once for each of their parts.
constexpr int max_key_parts = 8;

/// The length of the string that `text` starts with, quotes included.
std::size_t string_length(std::string_view text) {
    const char quote = text[0];
    const std::string delimiter(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
    std::size_t at = delimiter.size();
    while (at < text.size() && !text.substr(at).starts_with(delimiter)) {
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    }
    // A string in three quotes may end with quotes of its own.
    return std::min(delimiter.size() == 3 ? text.find_first_not_of(quote, at) : at + 1, text.size());
}

void check_key_depth(const TextFile& file) {
    const std::string_view text = file.text();
    std::size_t start = 0;
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            at += string_length(text.substr(at)) - 1;
        } else if (letter == '#') {
            at = std::min(text.find('\n', at), text.size()) - 1;
        } else if (letter == '.') {
            ++dots;
        } else if ((letter == '=' || letter == ']') && dots >= max_key_parts) {
            file.fail(text.substr(start), "this key has too many parts; a scene's keys have no dots");
        } else if (letter == '=' || letter == ',' || letter == '\n') {
            start = at + 1;
            dots = 0;
        }
    }
}

/// A value without its comment, and without quotes that are curly or lack their partner.
std::string bare_value(std::string_view written) {
    std::string value(trimmed(written));
    value.resize(std::min(value.find(" # "), value.size()));
    for (const std::string_view quote :
         {"\"", "'", "\xe2\x80\x9c", "\xe2\x80\x9d", "\xe2\x80\x9e", "\xe2\x80\x98", "\xe2\x80\x99"}) {
        value = std::string(trimmed(value));
        value.erase(0, value.starts_with(quote) ? quote.size() : 0);
        value.resize(value.size() - (value.ends_with(quote) ? quote.size() : 0));
    }
    return value;
}

struct Repair {
    std::string_view cause;
    std::string line;
};

/// What a line of a key and a value probably should have been.
std::optional<Repair> mend_line(std::string_view line) {
    const std::size_t sign = line.find_first_of("=:");
    if (sign == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view key = trimmed(line.substr(0, sign));
    const std::string_view written = trimmed(line.substr(sign + 1));
    const std::string value = bare_value(written);
    if (value.empty() || value.starts_with('[') || value.starts_with('{') || value.find('=') != std::string::npos) {
        return std::nullopt;
    }
    const bool has_backslash = value.find('\\') != std::string::npos;
    std::string_view cause = "this value needs straight quotes around it";
    if (line[sign] == ':') {
        cause = "a key is followed by =";
    } else if (has_backslash && written.starts_with('"')) {
        cause = "in double quotes, a backslash starts an escape";
    }
    return Repair{cause, fmt::format("{0} = {1}{2}{1}", key, has_backslash ? '\'' : '"', value)};
}

bool parses_through_line(const std::string& text, std::size_t line_number) {
    try {
        static_cast<void>(toml::parse(text));
        return true;
    } catch (const toml::parse_error& error) {
        return error.source().begin.line > line_number;
    }
}

/// The parser says only what it expected: for `rule = B3/S23`, a number. A corrected line that parses says more.
std::string explain(std::string_view text, const toml::parse_error& error) {
    constexpr std::size_t longest_line = 200; // Fits in a message, and cannot hold a key that is too deep.
    const std::size_t line_number = error.source().begin.line;
    std::string_view rest = text;
    for (std::size_t passed = 1; passed < line_number; ++passed) {
        take_line(rest);
    }
    const std::string before(text.substr(0, text.size() - rest.size()));
    const std::string_view line = take_line(rest);
    if (const auto mending = line.size() <= longest_line ? mend_line(line) : std::nullopt;
        mending && parses_through_line(before + mending->line + '\n', line_number)) {
        return fmt::format("{}; write {}", mending->cause, printable(mending->line));
    }
    return printable(replaced(std::string(error.description()), "\n", " "));
}

} // namespace

toml::table read_toml(const TextFile& file) {
    check_key_depth(file);
    try {
        return toml::parse(file.text());
    } catch (const toml::parse_error& error) {
        const toml::source_position place = error.source().begin;
        throw InputError(
            fmt::format("{}:{}:{}: {}", file.name(), place.line, place.column, explain(file.text(), error)));
    }
}

} // namespace chromalife::io
