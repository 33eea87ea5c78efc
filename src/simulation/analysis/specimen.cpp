#include "simulation/analysis/specimen.hpp"

#include "core/rules/marks.hpp"
#include "core/rules/rule_tree.hpp"
#include "core/world/extent.hpp"
#include "core/world/levels.hpp"
#include "core/world/support.hpp"
#include "simulation/simulator/copy_world.hpp"

namespace chromalife::analysis {
namespace {

bool has_walls(Engine& engine, int channel) {
    return std::ranges::any_of(engine.read_tree(channel).leaves,
                               [](const CellTree::Leaf& leaf) { return std::ranges::count(leaf, wall_state) > 0; });
}

/// Where a loop of rows or columns is best cut open: at the end of its longest empty stretch.
Index place_to_cut(const std::vector<bool>& is_occupied) {
    Index best = 0;
    Index longest = 0;
    for (Index at = 0, empty = 0; at < 2 * std::ssize(is_occupied); ++at) {
        empty = is_occupied[at % std::ssize(is_occupied)] ? 0 : empty + 1;
        if (empty > longest) {
            longest = empty;
            best = (at + 1) % std::ssize(is_occupied);
        }
    }
    return best;
}

/// The cells of an array lie as they were given. Those that have run since may have moved across the torus's seams.
void unroll_cells(Engine& torus, Engine& plane, int channel) {
    const Box all = whole(torus.world().size);
    const auto [width, height, depth] = all.size;
    std::vector<std::uint8_t> states(all.size.cells());
    torus.read_cells(channel, all, states);
    convert_states(states, torus.world(), plane.world(), channel);
    if (torus.generation() > 0) {
        std::vector<bool> columns(width);
        std::vector<bool> rows(height);
        for_each_cell(all, [&](Point cell) {
            if (states[all.offset_of(cell)] != 0) {
                columns[cell.x] = rows[cell.y] = true;
            }
        });
        std::ranges::rotate(states, states.begin() + place_to_cut(rows) * width);
        const Index left = place_to_cut(columns);
        for (auto row = states.begin(); row != states.end(); row += width) {
            std::rotate(row, row + left, row + width);
        }
    }
    plane.write_cells(channel, all, states);
}

} // namespace

std::optional<Simulator> specimen_of(const Simulator& simulator, int channel) {
    World world = without_soup(without_trails(simulator.world()));
    const bool drops_marks = world.rules[channel].has_marks() && !has_walls(simulator.engine(), channel);
    const bool leaves_torus =
        simulator.is_torus_of_arrays() && belongs_on_plane(world) && !world.rules[channel].reads_beyond(channel);
    if (!drops_marks && !leaves_torus) {
        return std::nullopt;
    }
    if (drops_marks) {
        world.rules[channel] = parse_rule(world.rules[channel].table()->unmarked_rule);
    }
    world.edges = leaves_torus ? Edges::infinite : world.edges;
    Simulator specimen =
        simulator.beside({world, {}}, {.kind = world.is_unbounded() ? EngineKind::automatic : EngineKind::cpu});
    leaves_torus ? unroll_cells(simulator.engine(), specimen.engine_for_editing(), channel)
                 : copy_world(simulator.engine(), specimen.engine_for_editing());
    return specimen;
}

} // namespace chromalife::analysis
