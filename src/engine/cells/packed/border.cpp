#include "engine/cells/packed/border.hpp"

#include "core/world/soup.hpp"

namespace chromalife {
namespace {

/// Adds a cell to a run, if it is the next in line.
bool extend(BorderRun& run, Point cell) {
    if (run.count == 1) {
        run.step = {cell.x - run.source.x, cell.y - run.source.y};
    }
    const bool is_next = cell == Point{run.source.x + run.count * run.step.x, run.source.y + run.count * run.step.y};
    run.count += is_next ? 1 : 0;
    return is_next;
}

} // namespace

BorderLayout::BorderLayout(Size size)
    : above(round_up(size.height + 2, group_cells)), below(above + round_up(size.width, group_cells)),
      east(below + round_up(size.width, group_cells)), end(east + above) {}

std::vector<BorderRun> border_runs(const World& world, Index longest, Index band_rows) {
    const Topology topology = world.topology();
    std::vector<BorderRun> runs;
    const auto add_side = [&](Index bit, const Box& side) {
        for_each_cell(side, [&](Point place) {
            const Point cell = topology.cell_at(place).value();
            if (bit % longest == 0 || cell.y / band_rows != runs.back().source.y / band_rows ||
                !extend(runs.back(), cell)) {
                runs.push_back({.first_bit = bit, .count = 1, .source = cell, .step = {}});
            }
            ++bit;
        });
    };
    const auto [width, height, depth] = world.size;
    const BorderLayout layout(world.size);
    add_side(layout.west, {{-1, -1}, {1, height + 2}});
    add_side(layout.above, {{0, -1}, {width, 1}});
    add_side(layout.below, {{0, height}, {width, 1}});
    add_side(layout.east, {{width, -1}, {1, height + 2}});
    return runs;
}

} // namespace chromalife
