#include "simulation/scene/enlarged_pattern.hpp"

#include <chromalife/error.hpp>

#include <fmt/format.h>

#include <cstdlib>

namespace chromalife {
namespace {

void for_each_enlarged_run(const std::function<void(const io::RunSink&)>& for_each_run, Index scale,
                           const io::RunSink& sink) {
    std::vector<io::Run> row;
    const auto repeat_row = [&] {
        for (Index copy = 0; copy < scale; ++copy) {
            for (const auto& [first, length, state] : row) {
                sink({{first.x * scale, first.y * scale + copy, first.z}, length * scale, state});
            }
        }
        row.clear();
    };
    for_each_run([&](const io::Run& run) {
        if (!row.empty() && run.first.y != row.front().first.y) {
            repeat_row();
        }
        row.push_back(run);
    });
    repeat_row();
}

} // namespace

io::Pattern enlarged(io::Pattern pattern, int scale) {
    if (scale == 1 || pattern.is_volume) {
        return pattern;
    }
    const Point position = pattern.position.value_or(Point{});
    if (pattern.size.longest_side() > max_side_2d / scale ||
        std::max(std::abs(position.x), std::abs(position.y)) > max_coordinate / scale) {
        throw InputError(fmt::format("{}: the pattern is {}, too large or too far out for --scale {}", pattern.name,
                                     to_string(pattern.size, 2), scale));
    }
    pattern.size = cells_of_squares(whole(pattern.size), scale).size;
    pattern.occupied = cells_of_squares(pattern.occupied, scale);
    pattern.population *= scale * scale;
    if (pattern.position) {
        pattern.position = Point{position.x * scale, position.y * scale};
    }
    if (pattern.grid) {
        pattern.grid->size = cells_of_squares(whole(pattern.grid->size), scale).size;
    }
    pattern.tree = nullptr;
    pattern.for_each_run = [for_each_run = std::move(pattern.for_each_run), scale](const io::RunSink& sink) {
        for_each_enlarged_run(for_each_run, scale, sink);
    };
    return pattern;
}

} // namespace chromalife
