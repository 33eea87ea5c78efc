#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace chromalife {
namespace {

/// The restricted Damerau-Levenshtein distance: the letters to add, drop, change or swap with the next.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::vector<std::size_t>> edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    std::iota(edits[0].begin(), edits[0].end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        edits[i][0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t changed = edits[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            const bool is_swap = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            edits[i][j] =
                std::min({is_swap ? edits[i - 2][j - 2] + 1 : changed, edits[i - 1][j] + 1, edits[i][j - 1] + 1});
        }
    }
    return edits.back().back();
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? text.substr(0, 0)
                                           : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, done)) {
        result.append(text, done, at - done).append(by);
        done = at + part.size();
    }
    return result + text.erase(0, done);
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
    return shown;
}

std::string printable_message(std::string_view text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view rest = text.substr(std::min(end + 1, text.size()));
    const bool is_quoted = rest.substr(std::min(rest.find_first_not_of(" 0123456789"), rest.size())).starts_with("| ");
    return is_quoted ? printable(text.substr(0, end)) + '\n' + printable_message(rest) : printable(text);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown = printable(text.substr(0, longest));
    // Cutting may have split a character of several bytes.
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter > '~'; }, '?');
    return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

std::string alternatives(std::span<const std::string_view> names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            text += i + 1 == names.size() ? " or " : ", ";
        }
        text += names[i];
    }
    return text;
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t shortest_telling = 3;
    const std::string typed = lowercase(word.substr(0, 64));
    std::optional<std::string_view> best;
    std::size_t fewest = 0;
    for (const std::string_view candidate : candidates) {
        const std::string name = lowercase(candidate);
        const std::size_t edits = edit_distance(typed, name);
        // One slip in every four letters.
        const bool is_near = edits <= std::max(typed.size(), name.size()) / 4 ||
                             (typed.size() >= shortest_telling && name.starts_with(typed));
        if (is_near && (!best || edits < fewest)) {
            best = candidate;
            fewest = edits;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
    const std::optional<std::string_view> meant = nearest(word, candidates);
    return meant ? fmt::format("; did you mean '{}'?", *meant) : "";
}

std::string format_bytes(double bytes) {
    constexpr std::array<std::string_view, 5> units{"KiB", "MiB", "GiB", "TiB", "PiB"};
    std::size_t unit = 0;
    for (bytes /= 1024; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return fmt::format("{:.1f} {}", bytes, units[unit]);
}

std::int64_t parse_integer(std::string_view text, std::int64_t low, std::int64_t high) {
    text = trimmed(text);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < low || value > high) {
        throw InputError(fmt::format("{} is not a whole number from {} to {}", in_quotes(text), low, high));
    }
    return value;
}

double parse_number(std::string_view text, double low, double high) {
    // The same call as std::from_chars, which Apple's standard library lacks for floating point. It takes no plus sign.
    std::string_view digits = trimmed(text);
    digits.remove_prefix(digits.starts_with('+') && !digits.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc{} || end != digits.data() + digits.size() || std::isnan(value) || value < low ||
        value > high) {
        throw InputError(fmt::format("{} is not a number from {} to {}", in_quotes(text), low, high));
    }
    return value;
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lowercase(trimmed(text)));
    if (found == names.end()) {
        throw InputError(fmt::format("{} is not one of {}", in_quotes(text), alternatives(names)));
    }
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace chromalife
