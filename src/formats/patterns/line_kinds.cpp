#include "formats/patterns/line_kinds.hpp"

#include "core/base/text.hpp"
#include "formats/streams/text_file.hpp"

#include <algorithm>

namespace chromalife::io {
namespace {

constexpr std::string_view rle_symbols = "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxyzbo$/! ";

bool is_letter(char symbol) {
    return (symbol >= 'a' && symbol <= 'z') || (symbol >= 'A' && symbol <= 'Z');
}

std::size_t count_of(std::string_view line, std::string_view characters) {
    return std::ranges::count_if(line, [&](char symbol) { return characters.find(symbol) != std::string_view::npos; });
}

/// Three letters in a row, of which two cannot be cells.
bool has_word(std::string_view line) {
    int letters = 0;
    int foreign = 0;
    for (const char symbol : line) {
        letters = is_letter(symbol) ? letters + 1 : 0;
        foreign = letters == 0 ? 0 : foreign + (is_plaintext_row({&symbol, 1}) ? 0 : 1);
        if (letters >= 3 && foreign >= 2) {
            return true;
        }
    }
    return false;
}

bool may_be_row(std::string_view line, std::string_view row) {
    std::string symbols = has_any(line, "123456789") ? ".,O*" : ".,O*0";
    // "Fox" is a title, unless the rows are drawn with such letters.
    for (const char letter : {'o', 'x', 'X'}) {
        symbols.append(row.find(letter) == std::string_view::npos ? 0 : 1, letter);
    }
    const std::size_t length = line.size() - count_of(line, " \t");
    const bool has_other_dead_cells = has_any(line, "O*") && made_of(line, "O*-_ ");
    return !has_word(line) && (length == 1 || 2 * count_of(line, symbols) >= length || has_other_dead_cells);
}

bool may_be_runs(std::string_view line) {
    const bool two_state = has_any(line, "bo") && 3 * count_of(line, "0123456789bo") >= 2 * line.size();
    const bool multistate = has_only_rle_symbols(line) && (has_any(line, ".") || line.size() > 20);
    return has_any(line, decimal_digits) && !has_any(line, " ") && (two_state || multistate);
}

} // namespace

bool is_comment(std::string_view line) {
    return line.starts_with('!') || (line.starts_with('#') && !(made_of(line, ".#O*") && has_any(line, ".")));
}

Signature signature_of(std::string_view line) {
    if (take_prefix(line, "#life")) {
        if (line.starts_with("1.05")) {
            return Signature::life_105;
        }
        return line.starts_with("1.06") ? Signature::life_106 : Signature::none;
    }
    if (take_prefix(line, "#mcell")) {
        return Signature::mcell;
    }
    if (take_prefix(line, "[m2]")) {
        return Signature::macrocell;
    }
    if (take_prefix(line, "3d ")) {
        return has_any(line, "=") ? Signature::rle3 : Signature::none;
    }
    return take_prefix(line, "x") && line.starts_with('=') ? Signature::rle : Signature::none;
}

bool starts_pattern(std::string_view line) {
    const Signature signature = signature_of(line);
    return signature != Signature::none && (signature != Signature::rle || count_of(line, "=") > 1);
}

bool is_plaintext_row(std::string_view line) {
    return made_of(line, ".Oo*Xx");
}

bool is_bare_rle(std::string_view line) {
    const std::string_view cells = line.substr(0, line.find('!'));
    const bool two_state = made_of(cells, "0123456789boBO$/ ") && has_any(cells, "boBO");
    const bool multistate = made_of(cells, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxybo$/");
    return two_state || (multistate && has_any(line, "$!") && has_any(cells, ".0123456789$"));
}

bool has_only_rle_symbols(std::string_view text) {
    return made_of(text, rle_symbols);
}

bool is_coordinate_pair(std::string_view line) {
    const auto is_number = [](std::string_view word) {
        word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
        return !word.empty() && made_of(word, decimal_digits);
    };
    const std::size_t gap = line.find_first_of(" \t");
    return gap != std::string_view::npos && is_number(line.substr(0, gap)) && is_number(trimmed(line.substr(gap)));
}

bool looks_like_cells(std::string_view line) {
    if (is_plaintext_row(line)) {
        return has_any(line, ".") ? !made_of(line, ".") : line.size() > 1 && made_of(line, "O");
    }
    if (is_bare_rle(line)) {
        const std::string_view cells = line.substr(0, line.find('!'));
        return has_any(cells, "$") ? !made_of(cells, "0123456789.$")
                                   : has_any(cells, "o") && has_any(cells, decimal_digits) && !has_any(cells, " ");
    }
    const bool is_macrocell_leaf = made_of(line, ".*$") && has_any(line, "*");
    return is_macrocell_leaf || is_coordinate_pair(line);
}

bool may_be_cells(std::string_view line, std::string_view row) {
    row = row.substr(0, 256); // Enough to tell how it is drawn.
    return looks_like_cells(line) || may_be_runs(line) || may_be_row(line, is_plaintext_row(row) ? row : "");
}

} // namespace chromalife::io
