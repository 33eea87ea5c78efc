#include "formats/patterns/apgcode.hpp"

#include "core/base/text.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

// The cells are cut into strips of five rows, with a z between them. A digit up to v is one column of a strip, with its
// top cell in the lowest bit. Two empty columns are w, three are x, and 4 to 39 are y and a digit.
namespace chromalife::io {
namespace {

constexpr std::string_view wechsler_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int strip_rows = 5;
constexpr Index shortest_y_gap = 4;
constexpr Index longest_y_gap = 39;

/// The number in a start such as "xs4_", if `kind` is the letters before it.
std::optional<std::string_view> number_after(std::string_view kind, std::string_view code) {
    if (!take_prefix(code, kind)) {
        return std::nullopt;
    }
    const std::size_t end = code.find_first_not_of(decimal_digits);
    return end > 0 && end < code.size() && code[end] == '_' ? std::optional(code.substr(0, end)) : std::nullopt;
}

bool holds_cells(std::string_view code) {
    return number_after("xs", code) || number_after("xp", code) || number_after("xq", code);
}

bool names_class(std::string_view code) {
    const bool is_oversized = code.size() > 4 && code.starts_with("ov_") && made_of(code.substr(3, 1), "spq") &&
                              made_of(code.substr(4), decimal_digits);
    return is_oversized || number_after("yl", code);
}

/// Takes one symbol off `text`, and returns its value as a digit.
int take_digit(const TextFile& file, std::string_view& text) {
    if (text.empty()) {
        file.fail(text, "the apgcode ends in the middle of a gap; a digit or letter must follow y");
    }
    if (text[0] == '_') {
        file.fail(text, "this apgcode has more than two states, which is not read; use the pattern's RLE");
    }
    const std::size_t value = wechsler_digits.find(lowercase(text.substr(0, 1)));
    if (value == std::string_view::npos) {
        file.fail(text, fmt::format("{} is not part of an apgcode; expected a digit or a letter",
                                    in_quotes(text.substr(0, 1))));
    }
    text.remove_prefix(1);
    return static_cast<int>(value);
}

/// Takes a strip and its z off `text`, and returns its columns.
std::vector<std::uint8_t> take_strip(const TextFile& file, std::string_view& text) {
    std::vector<std::uint8_t> columns;
    while (!text.empty()) {
        const int digit = take_digit(file, text);
        const char symbol = wechsler_digits[digit];
        if (symbol == 'z') {
            break;
        }
        if (symbol < 'w') {
            columns.push_back(static_cast<std::uint8_t>(digit));
        } else {
            columns.resize(columns.size() +
                           (symbol == 'y' ? shortest_y_gap + take_digit(file, text) : 2 + symbol - 'w'));
        }
        if (std::ssize(columns) > max_side_2d) {
            file.fail(text,
                      fmt::format("this strip is longer than the {} cells that an apgcode may span", max_side_2d));
        }
    }
    return columns;
}

void scan_wechsler(const TextFile& file, std::string_view text, const RunSink& sink) {
    for (Index top = 0; !text.empty(); top += strip_rows) {
        if (top > max_side_2d) {
            file.fail(text, fmt::format("this strip lies below the {} rows that an apgcode may span", max_side_2d));
        }
        const std::vector<std::uint8_t> columns = take_strip(file, text);
        for (int row = 0; row < strip_rows; ++row) {
            const auto is_alive = [=](std::uint8_t column) { return (column >> row & 1) != 0; };
            for (auto first = std::ranges::find_if(columns, is_alive); first != columns.end();) {
                const auto end = std::find_if_not(first, columns.end(), is_alive);
                sink({{first - columns.begin(), top + row}, end - first, 1});
                first = std::find_if(end, columns.end(), is_alive);
            }
        }
    }
}

void append_gap(std::string& text, Index columns) {
    for (; columns >= shortest_y_gap; columns -= std::min(columns, longest_y_gap)) {
        text += {'y', wechsler_digits[std::min(columns, longest_y_gap) - shortest_y_gap]};
    }
    text += std::array{"", "0", "w", "x"}.at(columns);
}

} // namespace

bool is_apgcode(std::string_view word) {
    return (holds_cells(word) || names_class(word)) && !has_any(word, " \t");
}

bool stands_for_apgcode(const std::filesystem::path& name, const std::filesystem::path& folder) {
    std::error_code ignored; // A long code is too long for a file's name.
    const std::string word = name.string();
    return is_apgcode(word) && !has_any(word, "./\\") &&
           !std::filesystem::exists(std::filesystem::symlink_status(folder / name, ignored));
}

Pattern read_apgcode(const SharedText& file, std::string_view text) {
    std::string_view rest = text;
    const std::string_view code = take_line(rest);
    if (!holds_cells(code)) {
        file->fail(code, fmt::format("{} names a class of objects and holds no cells; use an apgcode that starts with "
                                     "xs, xp or xq, or the pattern's RLE",
                                     in_quotes(code)));
    }
    Pattern pattern{.name = file->name(), .format = "apgcode"};
    read_rule(pattern, *file, {.body = text, .after = rest});
    pattern.for_each_run = [file, cells = code.substr(code.find('_') + 1)](const RunSink& sink) {
        scan_wechsler(*file, cells, sink);
    };
    measure(pattern);
    // By custom, xs0 also stands before cells that are no still life.
    if (const auto stated = number_after("xs", code);
        stated && *stated != "0" && *stated != std::to_string(pattern.population)) {
        warn(pattern, fmt::format("{}: the apgcode states {} cells and holds {}; a part of it may be missing",
                                  pattern.name, *stated, pattern.population));
    }
    return pattern;
}

std::string to_wechsler(std::vector<Point> cells) {
    if (cells.empty()) {
        return "0";
    }
    const Point corner{std::ranges::min(cells, {}, &Point::x).x, std::ranges::min(cells, {}, &Point::y).y};
    const auto place_of = [=](Point cell) { return std::pair((cell.y - corner.y) / strip_rows, cell.x - corner.x); };
    std::ranges::sort(cells, {}, place_of);

    std::string text;
    Index last_strip = 0;
    Index next_column = 0;
    for (auto cell = cells.begin(); cell != cells.end();) {
        const auto place = place_of(*cell);
        std::size_t digit = 0;
        for (; cell != cells.end() && place_of(*cell) == place; ++cell) {
            digit |= std::size_t{1} << (cell->y - corner.y) % strip_rows;
        }
        const auto [strip, column] = place;
        text.append(strip - last_strip, 'z');
        append_gap(text, column - (strip == last_strip ? next_column : 0));
        text += wechsler_digits[digit];
        last_strip = strip;
        next_column = column + 1;
    }
    return text;
}

} // namespace chromalife::io
