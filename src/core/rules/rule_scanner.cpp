#include "core/rules/rule_scanner.hpp"

#include "core/base/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <charconv>

namespace chromalife {
namespace {

/// Keeps the loop over a rule's ranges within what one shader invocation may run.
constexpr std::size_t max_ranges = 16'384;

} // namespace

char RuleScanner::peek_exact() {
    position_ = std::min(text_.find_first_not_of(" \t", position_), text_.size());
    return position_ < text_.size() ? text_[position_] : '\0';
}

char RuleScanner::peek() {
    const char next = peek_exact();
    return next >= 'a' && next <= 'z' ? static_cast<char>(next - 'a' + 'A') : next;
}

void RuleScanner::skip_past(char mark) {
    if (const std::size_t found = text_.find(mark, position_); found != std::string_view::npos) {
        position_ = found + 1;
    }
}

bool RuleScanner::accept(std::string_view word) {
    RuleScanner ahead = *this;
    for (const char letter : word) {
        if (ahead.peek() != letter) {
            return false;
        }
        ahead.skip();
    }
    *this = ahead;
    return true;
}

void RuleScanner::expect(std::string_view word) {
    if (!accept(word)) {
        fail(fmt::format("expected '{}'", word));
    }
}

void RuleScanner::expect_end() {
    if (peek() != '\0' || position_ < text_.size()) {
        fail(fmt::format("{} does not belong here", in_quotes(text_.substr(position_, 1))));
    }
}

int RuleScanner::number(std::string_view what, int low, int high) {
    if (!at_digit()) {
        fail(fmt::format("expected {}", what));
    }
    const RuleScanner start = *this;
    int value = 0;
    const auto [end, error] = std::from_chars(&text_[position_], text_.data() + text_.size(), value);
    position_ = end - text_.data();
    if (error != std::errc{} || value < low || value > high) {
        start.fail(fmt::format("{} must be from {} to {}", what, low, high));
    }
    return value;
}

CountRange RuleScanner::range(int highest) {
    const int low = number("a count", 0, highest);
    return {low, accept("..") || accept("-") ? number("the end of the range", low, highest) : low};
}

Counts RuleScanner::counts(int highest) {
    std::vector<CountRange> ranges;
    while (at_digit()) {
        if (ranges.size() == max_ranges) {
            fail(fmt::format("a list holds at most {} ranges", max_ranges));
        }
        ranges.push_back(range(highest));
        if (RuleScanner ahead = *this; ahead.accept(",") && ahead.at_digit()) {
            *this = ahead;
        } else {
            break;
        }
    }
    return Counts(std::move(ranges));
}

void RuleScanner::fail(std::string_view problem) const {
    throw InputError(fmt::format("{} {}, character {}: {}; the form is {}", subject_, in_quotes(text_), position_ + 1,
                                 problem, example_));
}

void RuleScanner::refuse(std::string_view feature) const {
    throw InputError(fmt::format("rule {} needs {}, which chromalife does not run", in_quotes(text_), feature));
}

} // namespace chromalife
