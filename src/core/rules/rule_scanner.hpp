#pragma once

#include "core/rules/rule.hpp"

#include <string>
#include <string_view>

namespace chromalife {

/// Walks through a rule's text, blind to letter case and spaces, and words the errors.
class RuleScanner {
public:
    /// `example` is shown after a mistake, and `subject` is what the text is called there.
    RuleScanner(std::string_view text, std::string_view example, std::string_view subject = "rule")
        : text_(text), example_(example), subject_(subject) {}

    /// The next character as it was typed, or '\0' at the end.
    [[nodiscard]] char peek_exact();
    /// The same in uppercase.
    [[nodiscard]] char peek();
    [[nodiscard]] bool at_digit() { return peek() >= '0' && peek() <= '9'; }
    void skip() { ++position_; }
    /// Moves past the next `mark`, if there is one.
    void skip_past(char mark);
    /// How many characters lie behind.
    [[nodiscard]] std::size_t position() const { return position_; }

    /// Moves past `word`, given in uppercase, if it comes next.
    bool accept(std::string_view word);
    void expect(std::string_view word);
    void expect_end();

    [[nodiscard]] int number(std::string_view what, int low, int high);
    /// "7", "3-5" or "3..5".
    [[nodiscard]] CountRange range(int highest);
    /// Ranges with commas between them, perhaps none. It stops before a comma that no digit follows.
    [[nodiscard]] Counts counts(int highest);

    /// Throws an InputError for a mistake at the next character.
    [[noreturn]] void fail(std::string_view problem) const;
    /// Throws an InputError for a well-formed rule that needs `feature`.
    [[noreturn]] void refuse(std::string_view feature) const;

private:
    std::string_view text_;
    std::string_view example_;
    std::string_view subject_;
    std::size_t position_ = 0;
};

} // namespace chromalife
