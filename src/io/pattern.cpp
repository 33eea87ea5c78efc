#include "io/pattern_readers.hpp"
#include "model/text.hpp"

#include <chromalife/error.hpp>

#include <fmt/core.h>

#include <charconv>

namespace chromalife::io {
namespace {

bool made_of(std::string_view line, std::string_view characters) {
    return line.find_first_not_of(characters) == std::string_view::npos;
}

bool has_any(std::string_view line, std::string_view characters) {
    return line.find_first_of(characters) != std::string_view::npos;
}

bool is_plaintext_row(std::string_view line) {
    return made_of(line, ".Oo*Xx");
}

/// Cells with no header above them. Words can be made of the same letters, but hardly with a $ or ! and no space.
bool is_bare_rle(std::string_view line) {
    const std::string_view cells = line.substr(0, line.find('!'));
    const bool two_state = made_of(cells, "0123456789boBO$/ ") && has_any(cells, "boBO");
    const bool multistate = made_of(cells, "0123456789.ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxybo$/");
    return two_state || (multistate && has_any(line, "$!") && has_any(cells, ".0123456789$"));
}

using Reader = Pattern (*)(const SharedText&, std::string_view);

Reader reader_for_signature(std::string_view line) {
    if (take_prefix(line, "#life")) {
        if (line.starts_with("1.05") || line.starts_with("1.06")) {
            return line.starts_with("1.05") ? read_life_105 : read_life_106;
        }
        return nullptr;
    }
    if (take_prefix(line, "#mcell")) {
        return read_mcell;
    }
    return take_prefix(line, "[m2]") ? read_macrocell : nullptr;
}

/// What the lines before any signature or header have been.
struct Preamble {
    std::vector<std::string_view> titles;
    std::optional<std::string_view> first_cells;
    std::optional<std::string_view> plaintext_comment;
    /// A "#P x y" line, or "#Life" without a version.
    std::optional<std::string_view> life_105_start;

    void note(std::string_view line) {
        if (line.starts_with('!')) {
            plaintext_comment = plaintext_comment.value_or(line);
        } else if (line.starts_with('#') && !is_drawn_with_hashes(line)) {
            const bool of_life_105 = line.starts_with("#P ") || lowercase(line) == "#life";
            life_105_start = of_life_105 ? life_105_start.value_or(line) : life_105_start;
        } else if (!first_cells && (is_plaintext_row(line) || is_bare_rle(line))) {
            first_cells = line;
        } else if (!first_cells) {
            titles.push_back(line);
        }
    }

    /// Without a header, only a line or two of plain words may be passed over. Anything else may be cells or a rule.
    void check_titles(const TextFile& file) const {
        for (const std::string_view line : titles) {
            const bool starts_as_row = line.size() > 1 && made_of(line.substr(0, 2), ".O*#");
            const bool weak_cells = !has_any(*first_cells, "$!.*") && !made_of(*first_cells, "O");
            const bool follows_comment = plaintext_comment && plaintext_comment->data() < line.data();
            if (has_any(line, "$=") || starts_as_row || weak_cells || follows_comment || titles.size() > 3) {
                file.fail(line, fmt::format("{} is not a comment, a header or a row of cells", in_quotes(line)));
            }
        }
    }
};

} // namespace

bool is_drawn_with_hashes(std::string_view line) {
    return made_of(line, ".#") && has_any(line, ".");
}

Pattern read_pattern(const std::shared_ptr<const TextFile>& file) {
    // A signature or header settles it, whatever title stands above. Failing that, the first line of cells does.
    const auto from = [&](std::string_view line) { return file->text().substr(line.data() - file->text().data()); };
    Preamble preamble;
    for (std::string_view rest = file->text(); !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (const Reader reader = reader_for_signature(line)) {
            return reader(file, from(line));
        }
        if (is_rle_header(line) || is_rle3_header(line)) {
            return read_rle(file, from(line));
        }
        if (!line.empty()) {
            preamble.note(line);
        }
        if (preamble.first_cells && !line.starts_with('#') && !line.starts_with('!') && has_any(line, "$!")) {
            break; // What follows bare RLE may say anything.
        }
    }
    if (!preamble.first_cells) {
        throw InputError(
            fmt::format("{} {}; expected RLE, .cells, Life 1.05 or 1.06, MCell, macrocell, an image, a scene or "
                        "a checkpoint",
                        file->name(), trimmed(file->text()).empty() ? "is empty" : "holds no pattern"));
    }
    preamble.check_titles(*file);
    const std::string_view cells = *preamble.first_cells;
    if (!is_plaintext_row(cells) && !preamble.plaintext_comment) {
        return read_rle(file, from(cells));
    }
    if (preamble.life_105_start) {
        return read_life_105(file, preamble.titles.empty() ? file->text() : from(*preamble.life_105_start));
    }
    return read_plaintext(file, from(cells));
}

Pattern read_pattern(std::string name, std::string bytes) {
    return read_pattern(std::make_shared<const TextFile>(std::move(name), std::move(bytes)));
}

bool note_rule(Pattern& pattern, const TextFile& file, std::string_view text) {
    const auto parse = [&](std::string_view notation) {
        const RuleString parsed = parse_rule_string(notation);
        pattern.grid = parsed.grid ? parsed.grid : pattern.grid;
        return parsed;
    };
    try {
        const RuleString parsed = parse(text);
        pattern.rule = parsed.rule;
        pattern.rule_problem.clear();
        return parsed.history;
    } catch (const InputError& error) {
        pattern.rule.reset();
        pattern.rule_problem = fmt::format("{}: {}", file.place_of(text), error.what());
    }
    // Under another rule, the file's grid still holds if it is one that we run.
    try {
        parse(fmt::format("Life{}", text.substr(std::min(text.find(':'), text.size()))));
    } catch (const InputError&) {
        pattern.grid.reset();
    }
    return false;
}

void check_size(const Pattern& pattern) {
    const Index longest = pattern.is_volume ? max_side_3d : max_side_2d;
    if (pattern.size.longest_side() > longest) {
        throw InputError(fmt::format("{}: the pattern is {} cells, and a world has at most {} a side", pattern.name,
                                     to_string(pattern.size, pattern.is_volume ? 3 : 2), longest));
    }
}

void measure(Pattern& pattern) {
    Point first{max_coordinate, max_coordinate, max_coordinate};
    Point end;
    pattern.for_each_run([&](const Run& run) {
        first = {std::min(first.x, run.first.x), std::min(first.y, run.first.y), std::min(first.z, run.first.z)};
        end = {std::max(end.x, run.first.x + run.length), std::max(end.y, run.first.y + 1), run.first.z + 1};
        pattern.population += run.length;
        pattern.highest_state = std::max(pattern.highest_state, run.state);
    });
    if (pattern.population > 0) {
        pattern.occupied = {first, {end.x - first.x, end.y - first.y, end.z - first.z}};
    }
    pattern.size = {std::max(pattern.size.width, end.x), std::max(pattern.size.height, end.y),
                    std::max(pattern.size.depth, end.z)};
    pattern.is_volume = pattern.is_volume || pattern.size.depth > 1;
    check_size(pattern);
}

Index take_integer(const TextFile& file, std::string_view& text, std::string_view what, Index low, Index high) {
    const std::string_view start = text;
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Index value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument) {
        file.fail(start, fmt::format("expected {}", what));
    }
    if (error != std::errc{} || value < low || value > high) {
        file.fail(start, fmt::format("{} must be from {} to {}", what, low, high));
    }
    text = trimmed(text.substr(end - text.data()));
    return value;
}

void RunLength::refuse(const TextFile& file, std::string_view at) const {
    file.fail(at, count_ == 0 ? "a count cannot be 0"
                              : fmt::format("this run is longer than the {} cells that a side may have", max_side_2d));
}

} // namespace chromalife::io
