#include "base/text.hpp"
#include "io/patterns/pattern_readers.hpp"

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

bool is_comment(std::string_view line) {
    return line.starts_with('!') || (line.starts_with('#') && !is_drawn_with_hashes(line));
}

/// Rows may be indented, but only all alike: otherwise the spaces may be meant as dead cells.
class Indentation {
public:
    void check(const TextFile& file, std::string_view row) {
        const std::string_view before = file.text().substr(0, row.data() - file.text().data());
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

/// Reads the "#" lines that both Life formats have.
void note_life_directive(Pattern& pattern, const TextFile& file, std::string_view line) {
    if (take_prefix(line, "#r ")) {
        note_rule(pattern, file, line);
    } else if (take_prefix(line, "#d") && pattern.title.empty()) {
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
    for (std::string_view above = file->text().substr(0, text.data() - file->text().data()); !above.empty();) {
        std::string_view line = take_line(above);
        if (take_prefix(line, "!name:")) {
            pattern.title = line;
        } else if (take_prefix(line, "!rule:")) {
            note_rule(pattern, *file, line);
        }
    }
    Index y = 0;
    Indentation indentation;
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::string_view line = take_line(rest); !is_comment(line)) {
            indentation.check(*file, line);
            ++y;
            pattern.size = {std::max<Index>(pattern.size.width, std::ssize(line)),
                            line.empty() ? pattern.size.height : y};
        }
    }
    pattern.for_each_run = [file, text](const RunSink& sink) {
        Point first;
        for (std::string_view rest = text; !rest.empty();) {
            if (const std::string_view line = take_line(rest); !is_comment(line)) {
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
    bool has_block = false;
    bool in_block = false;
    while (!text.empty()) {
        std::string_view line = take_line(text);
        if (take_prefix(line, "#p")) {
            first = line.empty() ? Point{} : take_point(*file, line);
            has_block = in_block = true;
        } else if (line.starts_with('#')) {
            note_life_directive(pattern, *file, line);
        } else if (in_block || !line.empty()) {
            indentation.check(*file, line);
            scan_row(*file, line, first, [&](const Run& run) { runs.push_back(run); });
            ++first.y;
            in_block = true;
        }
    }
    pattern = positioned(std::move(pattern), std::move(runs));
    if (!has_block) {
        pattern.position.reset();
    }
    return pattern;
}

Pattern read_life_106(const SharedText& file, std::string_view text) {
    Pattern pattern{.name = file->name(), .format = "Life 1.06"};
    std::vector<Run> runs;
    while (!text.empty()) {
        if (const std::string_view line = take_line(text); line.starts_with('#')) {
            note_life_directive(pattern, *file, line);
        } else if (!line.empty()) {
            runs.push_back({take_point(*file, line), 1, 1});
        }
    }
    return positioned(std::move(pattern), std::move(runs));
}

} // namespace chromalife::io
