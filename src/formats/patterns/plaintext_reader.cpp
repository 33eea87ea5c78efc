#include "core/base/text.hpp"
#include "formats/patterns/line_kinds.hpp"
#include "formats/patterns/pattern_readers.hpp"
#include "formats/patterns/rule_lines.hpp"

#include <fmt/format.h>

// The formats that draw or list their cells one by one: .cells, Life 1.05 and Life 1.06.
namespace chromalife::io {
namespace {

void scan_row(const TextFile& file, std::string_view row, Point first, const RunSink& sink) {
    constexpr std::string_view alive = "Oo*Xx";
    for (std::size_t x = row.find_first_not_of('.'); x < row.size(); x = row.find_first_not_of('.', x)) {
        const std::size_t end = std::min(row.find_first_not_of(alive, x), row.size());
        if (end == x) {
            file.fail(row.substr(x),
                      fmt::format("{} is not a cell; expected . or O or *", in_quotes(row.substr(x, 1))));
        }
        sink({{first.x + static_cast<Index>(x), first.y}, static_cast<Index>(end - x), 1});
        x = end;
    }
}

bool is_row(std::string_view line) {
    return !is_comment(line) && !is_labeled_rule(line);
}

/// Rows may be indented, but only all alike: otherwise the spaces may be meant as dead cells.
class Indentation {
public:
    void check(const TextFile& file, std::string_view row) {
        const std::string_view before = text_above(file, row);
        const std::size_t width = before.size() - (before.rfind('\n') + 1);
        if (!row.empty() && std::exchange(width_, width).value_or(width) != width) {
            file.fail(row, "this row is indented differently from the one above; write dead cells as .");
        }
    }

private:
    std::optional<std::size_t> width_;
};

Point take_point(const TextFile& file, std::string_view line) {
    const Index x = take_integer(file, line, "an x coordinate", -max_coordinate, max_coordinate);
    take_prefix(line, ",");
    const Index y = take_integer(file, line, "a y coordinate", -max_coordinate, max_coordinate);
    if (!line.empty()) {
        file.fail(line, "expected the end of the line after x and y");
    }
    return {x, y};
}

/// Both Life formats have "#D" lines, of which the first is the title.
void note_description(Pattern& pattern, std::string_view line) {
    if (take_prefix(line, "#d") && pattern.title.empty()) {
        pattern.title = line;
    }
}

/// Completes a pattern from runs at stated coordinates, which may come in any order and overlap.
Pattern positioned(Pattern pattern, std::vector<Run> runs) {
    std::ranges::sort(runs, {}, [](const Run& run) { return std::pair(run.first.y, run.first.x); });
    Point corner = runs.empty() ? Point{} : runs[0].first;
    std::size_t kept = 0;
    for (const Run run : runs) {
        corner.x = std::min(corner.x, run.first.x);
        if (Run& last = runs[kept == 0 ? 0 : kept - 1];
            kept > 0 && last.first.y == run.first.y && last.first.x + last.length >= run.first.x) {
            last.length = std::max(last.length, run.first.x + run.length - last.first.x);
        } else {
            runs[kept++] = run;
        }
    }
    runs.resize(kept);
    pattern.position = corner;
    pattern.for_each_run = [corner,
                            runs = std::make_shared<const std::vector<Run>>(std::move(runs))](const RunSink& sink) {
        for (const Run& run : *runs) {
            sink({{run.first.x - corner.x, run.first.y - corner.y}, run.length, 1});
        }
    };
    measure(pattern);
    return pattern;
}

} // namespace

Pattern read_plaintext(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "plaintext (.cells)"};
    for (std::string_view above = text_above(*file, text); !above.empty();) {
        std::string_view line = take_line(above);
        if (take_prefix(line, "!name:")) {
            pattern.title = line;
        }
    }
    read_rule(pattern, *file, {.body = text});
    Index y = 0;
    Indentation indentation;
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::string_view line = take_line(rest); is_row(line)) {
            indentation.check(*file, line);
            ++y;
            pattern.size = {std::max<Index>(pattern.size.width, std::ssize(line)),
                            line.empty() ? pattern.size.height : y};
        }
    }
    pattern.for_each_run = [file, text](const RunSink& sink) {
        Point first;
        for (std::string_view rest = text; !rest.empty();) {
            if (const std::string_view line = take_line(rest); is_row(line)) {
                scan_row(*file, line, first, sink);
                ++first.y;
            }
        }
    };
    measure(pattern);
    return pattern;
}

Pattern read_life_105(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "Life 1.05"};
    std::vector<Run> runs;
    Point first;
    Indentation indentation;
    read_rule(pattern, *file, {.body = text});
    int blocks = 0;
    bool in_block = false;
    bool has_rows = false;
    bool has_coordinates = false;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        const std::string_view whole_line = line;
        if (take_prefix(line, "#p")) {
            first = line.empty() ? Point{} : take_point(*file, line);
            ++blocks;
            in_block = true;
        } else if (!is_row(line) && (!line.starts_with('!') || is_labeled_rule(line))) {
            note_description(pattern, line);
        } else if (!line.empty() && made_of(line.substr(0, 1), "+-0123456789") && has_any(line, " \t,")) {
            runs.push_back({take_point(*file, line), 1, 1}); // As in Golly, a #P does not move them.
            has_coordinates = true;
        } else if (in_block || !line.empty()) {
            indentation.check(*file, line);
            scan_row(*file, line, first, [&](const Run& run) { runs.push_back(run); });
            ++first.y;
            in_block = true;
            has_rows = has_rows || !line.empty();
        }
        if (has_coordinates && (has_rows || blocks > 1)) {
            file->fail(whole_line,
                       "the file mixes coordinates with blocks; give every cell as 'x y', or draw them all");
        }
    }
    pattern = positioned(std::move(pattern), std::move(runs));
    if (blocks == 0 && !has_coordinates) {
        pattern.position.reset();
    }
    return pattern;
}

Pattern read_life_106(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "Life 1.06"};
    std::vector<Run> runs;
    read_rule(pattern, *file, {.body = text});
    while (!text.empty()) {
        if (const std::string_view line = take_line(text); line.starts_with('#') || is_labeled_rule(line)) {
            note_description(pattern, line);
        } else if (!line.empty()) {
            runs.push_back({take_point(*file, line), 1, 1});
        }
    }
    return positioned(std::move(pattern), std::move(runs));
}

} // namespace chromalife::io
