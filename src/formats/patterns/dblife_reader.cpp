#include "core/base/text.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <fmt/format.h>

// David Bell's format: a line to a row, with counts, as in "12.3O".
namespace chromalife::io {
namespace {

/// Such as "5k10h@!", which moves the editor's cursor to the corner. Golly ignores it, and so do we.
bool is_cursor_move(std::string_view line) {
    return made_of(line, "0123456789hjkl@!") && has_any(line, "@");
}

void scan_counted_row(const TextFile& file, std::string_view row, Index y, const RunSink& sink) {
    for (Index x = 0; !row.empty(); row.remove_prefix(1)) {
        const bool has_count = made_of(row.substr(0, 1), decimal_digits);
        const Index length = has_count ? take_integer(file, row, "a count", 1, max_side_2d) : 1;
        if (row.starts_with('O') || row.starts_with('o') || row.starts_with('*')) {
            sink({{x, y}, length, 1});
        } else if (!row.starts_with('.')) {
            file.fail(row, row.empty() ? "the row ends in a count; expected . or O after it"
                                       : fmt::format("{} is not a cell; expected . or O", in_quotes(row.substr(0, 1))));
        }
        x += length;
    }
}

void scan_counted_rows(const TextFile& file, std::string_view text, const RunSink& sink) {
    for (Index y = 0; !text.empty();) {
        const std::string_view line = take_line(text);
        if (is_comment(line) || is_labeled_rule(line) || (y == 0 && (line.empty() || is_cursor_move(line)))) {
            continue;
        }
        if (is_cursor_move(line)) {
            file.fail(line, "dblife's commands are read only above the cells; save the pattern again as one block");
        }
        scan_counted_row(file, line, y++, sink);
    }
}

} // namespace

bool is_dblife(std::string_view text) {
    // One digit in a drawing is more likely a typing error than a count.
    int counts = 0;
    while (!text.empty() && counts < 2) {
        const std::string_view line = take_line(text);
        if (line.starts_with("!Name:")) {
            return false;
        }
        if (is_cursor_move(line) || (line.starts_with("! \"") && line.find("\" (cells ") != std::string_view::npos)) {
            return true;
        }
        for (std::size_t at = 0; made_of(line.substr(at, 1), "0123456789.O") && at + 1 < line.size(); ++at) {
            counts += made_of(line.substr(at, 1), "23456789") && made_of(line.substr(at + 1, 1), "01.O") ? 1 : 0;
        }
    }
    return counts >= 2;
}

Pattern read_dblife(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "dblife"};
    std::string_view rest = text;
    if (std::string_view first = take_line(rest); take_prefix(first, "! \"")) {
        pattern.title = first.substr(0, first.find('"'));
    }
    read_rule(pattern, *file, {.body = text});
    pattern.for_each_run = [file, text](const RunSink& sink) { scan_counted_rows(*file, text, sink); };
    measure(pattern);
    return pattern;
}

} // namespace chromalife::io
