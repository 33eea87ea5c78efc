#include "core/programs/lexer.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace chromalife::program {
namespace {

constexpr std::string_view word_characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// A longer one comes before any that it starts with.
constexpr auto symbols =
    std::to_array<std::string_view>({"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
                                     "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "..", "+",
                                     "-",   "*",   "/",  "%",  "<",  ">",  "=",  "!",  "~",  "&",  "|",
                                     "^",   "?",   ":",  ";",  ",",  "(",  ")",  "[",  "]",  "{",  "}"});
/// With those that come along from a web page: a space that does not break, one of no width, and a byte order mark.
constexpr auto spaces =
    std::to_array<std::string_view>({" ", "\t", "\n", "\r", "\f", "\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"});

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

std::size_t characters_in(std::string_view text) {
    return text.size() - std::ranges::count_if(text, continues_character);
}

std::string_view word_at(std::string_view text, std::size_t from) {
    return text.substr(0, text.find_first_not_of(word_characters, from));
}

} // namespace

std::string_view past_blanks(std::string_view text) {
    for (;;) {
        const auto space = std::ranges::find_if(spaces, [=](std::string_view one) { return text.starts_with(one); });
        if (space != spaces.end()) {
            text.remove_prefix(space->size());
        } else if (text.starts_with("//")) {
            text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
        } else if (text.starts_with("/*") && text.find("*/", 2) != std::string_view::npos) {
            text.remove_prefix(text.find("*/", 2) + 2);
        } else {
            return text;
        }
    }
}

Lexer::Lexer(std::string_view text, std::string_view file)
    : text_(text), file_(file), rest_(text), last_{.text = text.substr(0, 0)}, next_(scan()) {}

Token Lexer::take() {
    last_ = next_;
    next_ = scan();
    return last_;
}

bool Lexer::accept(std::string_view text) {
    const bool is_next = next_.text == text;
    if (is_next) {
        take();
    }
    return is_next;
}

void Lexer::expect(std::string_view symbol) {
    if (accept(symbol)) {
        return;
    }
    if (next_.text == "=" && symbol == ")") {
        fail(next_.text, "'=' assigns, and only as a statement; compare with '=='");
    }
    // What is missing belongs behind what is there, which may be on an earlier line than what follows.
    fail(last_.text.substr(last_.text.size()), fmt::format("expected '{}' before {}", symbol, described(next_)));
}

Token Lexer::expect_name(std::string_view what) {
    if (next_.kind != Token::Kind::name) {
        fail(next_.text, fmt::format("expected {}, and not {}", what, described(next_)));
    }
    return take();
}

std::string Lexer::described(const Token& token) {
    return token.kind == Token::Kind::end ? "the end" : in_quotes(token.text);
}

Token Lexer::scan_number(std::string_view word) const {
    const bool is_color = word.starts_with('#');
    const bool is_hexadecimal = lowercase(word).starts_with("0x");
    const std::string_view digits = word.substr(is_color ? 1 : (is_hexadecimal ? 2 : 0));
    const char* const last = digits.data() + digits.size();
    std::uint32_t value = 0;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, is_color || is_hexadecimal ? 16 : 10);
    if (is_color && (digits.size() != 6 || end != last)) {
        fail(word, "a color has six hexadecimal digits, as #ff8000 does, and a comment starts with //");
    }
    if (error != std::errc() || end != last) {
        fail(word, end == last && !digits.empty() ? "this number does not fit in 32 bits"
                                                  : fmt::format("{} is not a number", in_quotes(word)));
    }
    if (!is_color && !is_hexadecimal && word.size() > 1 && word.starts_with('0')) {
        fail(word, "a number that starts with 0 would be octal in C; leave the 0 out");
    }
    if (const std::string_view after = rest_.substr(word.size()); after.starts_with('.') && !after.starts_with("..")) {
        fail(word_at(rest_, word.size() + 1), "there are only whole numbers; for 0.35 * a, write 35 * a / 100");
    }
    return {is_color ? Token::Kind::color : Token::Kind::number, word, static_cast<Value>(value)};
}

Token Lexer::scan() {
    const std::string_view before = std::exchange(rest_, past_blanks(rest_));
    if (rest_.empty()) {
        return {Token::Kind::end, before.substr(0, 0)};
    }
    if (rest_.starts_with("/*")) {
        fail(rest_.substr(0, 2), "this comment is never closed with */");
    }
    Token token;
    const auto symbol = std::ranges::find_if(symbols, [&](std::string_view one) { return rest_.starts_with(one); });
    if (rest_[0] == '#' || word_characters.substr(0, 10).find(rest_[0]) != std::string_view::npos) {
        token = scan_number(word_at(rest_, 1));
    } else if (!word_at(rest_, 0).empty()) {
        token = {Token::Kind::name, word_at(rest_, 0)};
    } else if (symbol != symbols.end()) {
        token = {Token::Kind::symbol, rest_.substr(0, symbol->size())};
    } else {
        const std::string_view character(rest_.begin(),
                                         std::find_if_not(rest_.begin() + 1, rest_.end(), continues_character));
        fail(character,
             fmt::format("{} has no meaning here{}", in_quotes(character),
                         character.size() > 1 ? "; outside comments a program is plain ASCII, so type it anew" : ""));
    }
    rest_.remove_prefix(token.text.size());
    return token;
}

void Lexer::fail(std::string_view part, std::string_view message) const {
    constexpr std::size_t most_around = 60;
    const std::string_view above = text_.substr(0, part.data() - text_.data());
    std::string_view before = above.substr(above.rfind('\n') + 1);
    std::string_view after = text_.substr(above.size(), text_.find_first_of("\r\n", above.size()) - above.size());
    const std::size_t column = characters_in(before) + 1;
    while (before.size() > most_around || (!before.empty() && continues_character(before[0]))) {
        before.remove_prefix(1);
    }
    const auto end = std::find_if_not(after.begin() + std::ptrdiff_t(std::min(after.size(), most_around)), after.end(),
                                      continues_character);
    after = {after.begin(), end};
    const auto shown = [](std::string_view text) { return printable(replaced(std::string(text), "\t", "    ")); };
    const auto line = std::ranges::count(above, '\n') + 1;
    throw InputError(fmt::format("{}:{}:{}: {}\n{:>5} | {}{}\n      | {:{}}{:~<{}}", file_, line, column, message, line,
                                 shown(before), shown(after), "", characters_in(shown(before)), "^",
                                 characters_in(after.substr(0, part.size()))));
}

} // namespace chromalife::program
