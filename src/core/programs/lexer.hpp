#pragma once

#include "core/programs/syntax.hpp"

#include <string>
#include <string_view>

namespace chromalife::program {

struct Token {
    enum class Kind { name, number, color, symbol, end };

    Kind kind = Kind::end;
    /// A part of the program's text, which also tells where it is.
    std::string_view text;
    /// Of a number or a color.
    Value value = 0;
};

/// Past any spaces and comments at the start of a text. A comment that is never closed is left.
[[nodiscard]] std::string_view past_blanks(std::string_view text);

/// Reads a program's tokens one by one, and words its errors.
class Lexer {
public:
    /// Both outlive it. `file` is for messages.
    Lexer(std::string_view text, std::string_view file);

    [[nodiscard]] const Token& peek() const { return next_; }
    [[nodiscard]] const Token& last() const { return last_; }
    Token take();
    /// Takes the next if it is that name or symbol.
    bool accept(std::string_view text);
    /// The same, or else it throws.
    void expect(std::string_view symbol);
    [[nodiscard]] Token expect_name(std::string_view what);

    /// Throws an InputError with the file, the line and the column of a part of the text, and that line with a caret.
    [[noreturn]] void fail(std::string_view part, std::string_view message) const;
    /// "'foo'", or "the end".
    [[nodiscard]] static std::string described(const Token& token);

private:
    [[nodiscard]] Token scan();
    [[nodiscard]] Token scan_number(std::string_view word) const;

    std::string_view text_;
    std::string_view file_;
    std::string_view rest_;
    Token last_;
    Token next_;
};

} // namespace chromalife::program
