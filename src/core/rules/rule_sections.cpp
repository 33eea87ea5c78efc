#include "core/rules/rule_sections.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <charconv>

namespace chromalife {

void RuleSection::fail(const Line& line, std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", file, line.number, problem));
}

int RuleSection::integer(const Line& line, std::string_view word, std::string_view what, int low, int high) const {
    const std::optional<int> value = integer_in(word);
    if (!value || *value < low || *value > high) {
        fail(line, fmt::format("{} is not {}; expected {} to {}", in_quotes(word), what, low, high));
    }
    return *value;
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return words;
}

std::optional<int> integer_in(std::string_view word) {
    int value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc{} && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

} // namespace chromalife
