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

} // namespace

Pattern read_pattern(std::shared_ptr<const TextFile> file) {
    // A signature or header settles it, whatever title stands above. Failing that, the first line of cells does.
    const auto from = [&](std::string_view line) { return file->text().substr(line.data() - file->text().data()); };
    std::optional<std::string_view> first_cells;
    bool has_comment = false;
    for (std::string_view rest = file->text(); !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (const Reader reader = reader_for_signature(line)) {
            return reader(file, from(line));
        }
        if (is_rle_header(line) || is_rle3_header(line)) {
            return read_rle(file, from(line));
        }
        if (line.empty() || line[0] == '#' || line[0] == '!') {
            has_comment = has_comment || line.starts_with('!');
        } else if (!first_cells && (is_plaintext_row(line) || is_bare_rle(line))) {
            first_cells = line;
        }
        if (first_cells && !line.starts_with('#') && !line.starts_with('!') && has_any(line, "$!")) {
            break; // What follows bare RLE may say anything.
        }
    }
    if (first_cells) {
        const bool plain = is_plaintext_row(*first_cells) || has_comment;
        return plain ? read_plaintext(file, from(*first_cells)) : read_rle(file, from(*first_cells));
    }
    throw InputError(
        fmt::format("{} {}; expected RLE, .cells, Life 1.05 or 1.06, MCell, macrocell, an image, a scene or "
                    "a checkpoint",
                    file->name(), trimmed(file->text()).empty() ? "is empty" : "holds no pattern"));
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
    file.fail(at, count_ == 0 ? "a count cannot start with 0"
                              : fmt::format("this run is longer than the {} cells that a side may have", max_side_2d));
}

} // namespace chromalife::io
