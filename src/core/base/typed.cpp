#include "core/base/typed.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

#include <limits>
#include <optional>

namespace chromalife::typed {
namespace {

using Text = std::string_view;

/// With ASCII for the signs that word processors and web pages use.
std::string in_ascii(Text text) {
    constexpr auto signs = std::to_array<std::pair<Text, Text>>({
        {"\xc3\x97", "x"},     // multiplication sign
        {"\xe2\x88\x92", "-"}, // minus sign
        {"\xe2\x80\x99", "'"}, // apostrophe
        {"\xc2\xa0", " "},     // no-break space
        {"\xe2\x80\x89", " "}, // thin space
        {"\xe2\x80\xaf", " "}, // narrow no-break space
    });
    std::string ascii(text);
    for (const auto& [sign, plain] : signs) {
        ascii = replaced(std::move(ascii), sign, plain);
    }
    return std::string(trimmed(ascii));
}

bool is_digits(Text text) {
    return !text.empty() && text.find_first_not_of("0123456789") == Text::npos;
}

/// The digits of a text such as "1,000,000", in which `mark` sets off the thousands.
std::optional<std::string> ungrouped(Text text, char mark) {
    const std::size_t first = text.find(mark);
    if (first > 3 || text.starts_with('0') || !is_digits(text.substr(0, first))) {
        return std::nullopt;
    }
    std::string digits(text.substr(0, first));
    for (Text rest = text.substr(first); !rest.empty(); rest.remove_prefix(4)) {
        if (rest.size() < 4 || rest[0] != mark || !is_digits(rest.substr(1, 3))) {
            return std::nullopt;
        }
        digits += rest.substr(1, 3);
    }
    return digits;
}

/// Without marks between the thousands, and with a point for a decimal comma. A lone point is a decimal one.
std::string unmarked(const std::string& text) {
    for (const char mark : Text(",_' .")) {
        if (const auto digits = ungrouped(text, mark); digits && (mark != '.' || std::ranges::count(text, '.') > 1)) {
            return *digits;
        }
    }
    return replaced(text, ",", ".");
}

/// Refuses a text such as "1.500" if its only `mark` may be a decimal one or set off the thousands.
void check_one_meaning(const std::string& text, char mark, Text other_form) {
    if (const auto digits = ungrouped(text, mark); digits && std::ranges::count(text, mark) == 1) {
        throw InputError(fmt::format("{} can be read in two ways; write {}{}", in_quotes(text), *digits, other_form));
    }
}

/// The digits of a whole number such as "2.5e3". They are moved and not multiplied, so none is rounded away.
std::optional<std::string> whole_digits(Text text) {
    const std::size_t e = std::min(text.find_first_of("eE"), text.size());
    Text exponent = e < text.size() ? text.substr(e + 1) : "0";
    exponent.remove_prefix(exponent.starts_with('+') ? 1 : 0);
    const std::size_t point = std::min(text.find('.'), e);
    std::string digits(text.substr(0, point));
    digits += point < e ? text.substr(point + 1, e - point - 1) : "";
    if (!is_digits(digits) || !is_digits(exponent) || exponent.size() > 2) {
        return std::nullopt;
    }
    const std::size_t length = point + static_cast<std::size_t>(parse_integer(exponent, 0, 99));
    if (digits.find_first_not_of('0', length) != std::string::npos) {
        return std::nullopt;
    }
    digits.resize(length, '0');
    return fmt::format("0{}", digits);
}

/// What `parse()` returns, unless it refuses.
template <typename Parse>
auto if_accepted(Parse parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::optional<double> value_of(const std::string& plain) {
    constexpr double most = std::numeric_limits<double>::max();
    return if_accepted([&] {
        const std::size_t slash = plain.find('/');
        const double first = parse_number(plain.substr(0, slash), -most, most);
        return slash == std::string::npos
                   ? first
                   : first / parse_number(plain.substr(slash + 1), std::numeric_limits<double>::min(), most);
    });
}

std::string plain_number(const std::string& ascii) {
    check_one_meaning(ascii, ',', " or " + replaced(ascii, ",", "."));
    // "1,000/3" is not a third.
    return ascii.find('/') == std::string::npos ? unmarked(ascii) : ascii;
}

double within(std::optional<double> value, double low, double high, Text text, Text advice) {
    if (!value || *value < low || *value > high) {
        throw InputError(fmt::format("{} is not a number from {} to {}{}", in_quotes(text), low, high, advice));
    }
    return *value;
}

struct ScreenName {
    Text name;
    Text size;
    /// Its other meaning, if it has one.
    Text or_size;
};

constexpr auto screen_names = std::to_array<ScreenName>({
    {"720p", "1280x720"},
    {"1080p", "1920x1080"},
    {"1440p", "2560x1440"},
    {"2160p", "3840x2160"},
    {"4320p", "7680x4320"},
    {"fhd", "1920x1080"},
    {"uhd", "3840x2160"},
    {"hd", "1280x720", "1920x1080"},
    {"2k", "2560x1440", "2048x2048"},
    {"4k", "3840x2160", "4096x4096"},
    {"8k", "7680x4320", "8192x8192"},
    {"16k", "15360x8640", "16384x16384"},
});

/// What lies between the sides. Without an x it is a comma or a space, unless that may set off thousands.
char separator_of(const std::string& text) {
    if (text.find('x') != std::string::npos) {
        return 'x';
    }
    const char mark = text.find(',') != std::string::npos ? ',' : ' ';
    // Nobody means a square of 640,480 cells a side, and nobody starts a side with 0.
    if (const auto digits = ungrouped(text, mark);
        digits && (digits->size() < 6 || text.find(std::string{mark, '0'}) != std::string::npos)) {
        throw InputError(fmt::format("{} can be read in two ways; write {} for one side, or an x between the sides",
                                     in_quotes(text), digits->substr(0, 60)));
    }
    return mark;
}

} // namespace

std::int64_t count(Text text, std::int64_t low, std::int64_t high) {
    std::string ascii = in_ascii(text);
    const bool is_negative = ascii.starts_with('-');
    ascii.erase(0, is_negative || ascii.starts_with('+') ? 1 : 0);
    if (ascii.starts_with("2^") && !is_negative) {
        if (const auto power = if_accepted([&] { return parse_integer(ascii.substr(2), 0, 62); })) {
            ascii = std::to_string(std::int64_t{1} << *power);
        }
    }
    Text exponent;
    if (ascii.ends_with('k') || ascii.ends_with('K') || ascii.ends_with('M')) {
        exponent = ascii.back() == 'M' ? "e6" : "e3";
        ascii.pop_back();
        check_one_meaning(ascii, ',', fmt::format("{0} or {1}{0}", exponent, replaced(ascii, ",", ".")));
    } else {
        check_one_meaning(ascii, '.', " if the point sets off thousands");
    }
    const std::optional<std::string> digits = whole_digits(unmarked(ascii).append(exponent));
    const auto value = if_accepted(
        [&] { return parse_integer(fmt::format("{}{}", is_negative ? "-" : "", digits.value_or("")), low, high); });
    if (!value) {
        throw InputError(fmt::format("{} is not a whole number from {} to {}{}", in_quotes(trimmed(text)), low, high,
                                     digits ? "" : "; write it in plain digits"));
    }
    return *value;
}

double number(Text text, double low, double high) {
    const std::optional<double> value = value_of(plain_number(in_ascii(text)));
    return within(value, low, high, text, value ? "" : "; write it as in 2.5, with no unit");
}

double ratio(Text text, double low, double high) {
    const std::string ascii = in_ascii(text);
    if (ascii.ends_with('%')) {
        // By its exponent, so that 35% is the very number that 0.35 is.
        const std::string hundredths = plain_number(std::string(trimmed(Text(ascii).substr(0, ascii.size() - 1))));
        const bool is_quotient = hundredths.find('/') != std::string::npos;
        return within(is_quotient ? std::nullopt : value_of(hundredths + "e-2"), low, high, text,
                      fmt::format(", or from {}% to {}%", 100 * low, 100 * high));
    }
    const std::optional<double> value = value_of(plain_number(ascii));
    std::string advice = value ? "" : "; write it as in 0.35 or 35%";
    if (value && high == 1 && *value > 1 && *value <= 100) {
        advice = fmt::format("; for a percentage, write {}%", *value);
    }
    return within(value, low, high, text, advice);
}

std::vector<std::string> sides(Text text) {
    std::string plain = replaced(replaced(lowercase(in_ascii(text)), "*", "x"), " by ", "x");
    if (const auto screen = std::ranges::find(screen_names, plain, &ScreenName::name); screen != screen_names.end()) {
        if (!screen->or_size.empty()) {
            throw InputError(fmt::format("{} stands for several sizes; write the one you mean, such as {} or {}",
                                         in_quotes(text), screen->size, screen->or_size));
        }
        plain = screen->size;
    }
    // In a side, a k is 1024 as often as 1000.
    if (plain.find_first_not_of("0123456789x,._' e+-") != std::string::npos) {
        throw InputError(fmt::format("{} is not a size; write its sides in digits, as in 1920x1080", in_quotes(text)));
    }
    const std::vector<Text> pieces = split(plain, separator_of(plain));
    return {pieces.begin(), pieces.end()};
}

} // namespace chromalife::typed
