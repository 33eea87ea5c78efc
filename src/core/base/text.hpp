#pragma once

#include <chromalife/error.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chromalife {

/// Takes a remark for the user that is not an error.
using Notify = std::function<void(const std::string&)>;

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lowercase(std::string_view text);
/// The trimmed pieces between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

[[nodiscard]] std::string replaced(std::string text, std::string_view part, std::string_view by);

/// With a question mark for each control character, so that a file's text cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);
/// The same for a message, which keeps the breaks before the lines that quote a program.
[[nodiscard]] std::string printable_message(std::string_view text);
/// A user's text made fit for a one-line message: in quotes, cut short, and without control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);
/// "a, b or c".
[[nodiscard]] std::string alternatives(std::span<const std::string_view> names);
/// The candidate that `word` may be a slip or a short form of, if any.
[[nodiscard]] std::optional<std::string_view> nearest(std::string_view word,
                                                      std::span<const std::string_view> candidates);
/// "; did you mean 'size'?", or nothing if no candidate is near.
[[nodiscard]] std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);
/// "51.0 GiB".
[[nodiscard]] std::string format_bytes(double bytes);

/// These read all of `text`, or throw an InputError that says what was expected. For what people type, see typed.hpp.
[[nodiscard]] std::int64_t parse_integer(std::string_view text, std::int64_t low, std::int64_t high);
[[nodiscard]] double parse_number(std::string_view text, double low, double high);
/// The position of `text` among `names`.
[[nodiscard]] std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

/// Returns `read()`. The message of an InputError that it throws gains `place`, where the text came from.
template <typename Read>
auto reading_at(std::string_view place, Read read) {
    try {
        return read();
    } catch (const InputError& error) {
        throw InputError(std::string(place) + ": " + error.what());
    }
}

} // namespace chromalife
