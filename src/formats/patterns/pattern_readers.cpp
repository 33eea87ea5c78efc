#include "formats/patterns/pattern_readers.hpp"

#include "core/base/text.hpp"
#include "core/rules/marks.hpp"

#include <fmt/format.h>

#include <charconv>

namespace chromalife::io {

void warn(Pattern& pattern, std::string_view text) {
    pattern.warning.append(pattern.warning.empty() ? "" : ". ").append(text);
}

Pattern without_marks(Pattern pattern) {
    if (pattern.read_unmarked) {
        return pattern.read_unmarked();
    }
    pattern.for_each_run = [marked = std::move(pattern.for_each_run)](const RunSink& sink) {
        marked([&](const Run& run) {
            if (run.state % 2 == 1) {
                sink({run.first, run.length, 1});
            }
        });
    };
    pattern.has_marks = pattern.has_walls = false;
    pattern.population = pattern.highest_state = 0;
    pattern.occupied = Pattern{}.occupied;
    measure(pattern);
    return pattern;
}

void check_size(const Pattern& pattern) {
    if (pattern.is_volume && pattern.size.longest_side() > max_side_3d) {
        throw InputError(fmt::format("{}: the pattern is {} cells, and a world has at most {} a side", pattern.name,
                                     to_string(pattern.size, 3), max_side_3d));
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
        pattern.has_walls = pattern.has_walls || (pattern.has_marks && run.state == wall_state);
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
    file.fail(at,
              count_ == 0
                  ? "a count cannot be 0"
                  : fmt::format("this run is longer than the limit of {} cells; write the pattern as a macrocell file",
                                longest_run));
}

} // namespace chromalife::io
