#include "simulation/analysis/identify.hpp"

#include "core/base/stopwatch.hpp"
#include "core/programs/program.hpp"
#include "simulation/analysis/canonical_code.hpp"
#include "simulation/analysis/specimen.hpp"
#include "simulation/simulator/backends.hpp"

#include <fmt/format.h>

namespace chromalife::analysis {
namespace {

/// Past these an object is oversized: the cells of all its phases together, and a side of any.
constexpr std::int64_t most_cells_to_encode = 4'000'000;
constexpr Index longest_side_to_encode = 100'000;

/// A pattern that has gained this many cells, and doubled, is taken to grow for good.
constexpr std::int64_t runaway_growth = 3'000;

std::vector<Point> red_cells(Engine& engine) {
    constexpr Index side = Index{1} << CellTree::leaf_level;
    std::vector<Point> cells;
    for_each_leaf(engine.read_tree(0), [&](Point corner, const CellTree::Leaf& leaf) {
        const Box box{corner, {side, side}};
        for_each_cell(box, [&](Point cell) {
            if (leaf[box.offset_of(cell)] != 0) {
                cells.push_back(cell);
            }
        });
    });
    return cells;
}

/// Whether a cell's neighborhood reaches over an edge. If none does, they act as they would on the plane.
bool any_at_edge(const std::vector<Point>& cells, const World& world) {
    const Topology topology = world.topology();
    const auto is_near_end = [radius = world.rules[0].radius()](const Axis& axis, Index place) {
        return !axis.is_infinite && (place < radius || place >= axis.length - radius);
    };
    return std::ranges::any_of(
        cells, [&](Point cell) { return is_near_end(topology.x, cell.x) || is_near_end(topology.y, cell.y); });
}

/// The scout is at the start of the cycle.
std::optional<std::string> apgcode_of(Scout& scout, const Cycle& cycle, Fate fate) {
    Engine& engine = scout.engine();
    const Rule& rule = engine.world().rules[0];
    if (rule.states > 2 || rule.dimensions() == 3 || rule.births_from_nothing() || rule.reads_beyond(0) ||
        rule.is_program()) {
        return std::nullopt;
    }
    const std::string prefix = fate == Fate::spaceship    ? fmt::format("q{}", cycle.period)
                               : fate == Fate::oscillator ? fmt::format("p{}", cycle.period)
                                                          : fmt::format("s{}", engine.population()[0]);
    CanonicalCode code(rule);
    std::int64_t cells_so_far = 0;
    for (std::int64_t generation = cycle.start; generation < cycle.first_repeat(); ++generation) {
        scout.go_to(generation);
        cells_so_far += engine.population()[0];
        if (cells_so_far > most_cells_to_encode) {
            return "ov_" + prefix;
        }
        const std::vector<Point> cells = red_cells(engine);
        if (any_at_edge(cells, engine.world())) {
            return std::nullopt;
        }
        const auto is_too_long = [&](Index Point::* along) {
            const auto [first, last] = std::ranges::minmax(cells, {}, along);
            return last.*along - first.*along >= longest_side_to_encode;
        };
        if (!cells.empty() && (is_too_long(&Point::x) || is_too_long(&Point::y))) {
            return "ov_" + prefix;
        }
        code.add_phase(cells);
    }
    return fmt::format("x{}_{}", prefix, code.text());
}

Fate fate_of(const Cycle& cycle, std::int64_t population) {
    if (cycle.displacement != Point{}) {
        return Fate::spaceship;
    }
    if (cycle.period > 1) {
        return Fate::oscillator;
    }
    return population > 0 ? Fate::still_life : Fate::dies;
}

/// Cells that repeat prove a cycle only under a rule that is the same at all times and places.
void check_is_uniform(const World& world) {
    for (const Rule& rule : world.rules) {
        if (rule.is_program() && (rule.reads_time() || rule.as<RuleProgram>()->circuit.reads_place())) {
            throw InputError(fmt::format("a pattern has no fate of its own under {}, which reads random(), the "
                                         "generation or where a cell is",
                                         to_string(rule)));
        }
    }
}

} // namespace

Identity identify(const Simulator& original, std::optional<std::int64_t> most, Heartbeat heartbeat) {
    check_is_uniform(original.world());
    const std::optional<Simulator> specimen = specimen_of(original);
    const Simulator& simulator = specimen ? *specimen : original;
    // Where red counts other channels, the pattern is what all three hold, and its population that of the fullest.
    const bool is_coupled = simulator.world().rules[0].reads_beyond(0);
    const auto population_of = [=](const Population& counts) {
        return is_coupled ? std::ranges::max(counts) : counts[0];
    };
    Scout scout(simulator, is_coupled ? Channels{0, 1, 2} : Channels{0}, CycleFinder::marks, std::move(heartbeat));
    const std::int64_t at_first = population_of(scout.engine().population());
    const std::int64_t limit = most.value_or(usual_generations_to_identify);
    CycleFinder finder(scout, Likeness::anywhere, limit);
    const auto runs_away = [&] {
        return !most && simulator.world().is_unbounded() &&
               population_of(finder.cleared_population()) > at_first + std::max(at_first, runaway_growth);
    };
    while (!finder.is_done() && !runs_away()) {
        finder.search_further();
    }
    if (!finder.cycle()) {
        return {Fate::unsettled, finder.cleared(), population_of(finder.cleared_population())};
    }

    const Cycle cycle = *finder.cycle();
    scout.go_to(cycle.start);
    const std::int64_t population = population_of(scout.engine().population());
    const Fate fate = fate_of(cycle, population);
    if ((fate == Fate::dies ? cycle.start : cycle.first_repeat()) > limit) {
        scout.go_to(limit);
        return {Fate::unsettled, limit, population_of(scout.engine().population())};
    }
    return {fate, cycle.start, population, fate == Fate::dies ? std::nullopt : std::optional(cycle),
            apgcode_of(scout, cycle, fate)};
}

Identity identify_briefly(const std::string& rle, const Rule& rule, double seconds) {
    const io::PatternSource source{.text = rle};
    Backends backends(host_backends());
    const Simulator simulator(
        resolve({.start = {.patterns = {source}},
                 .settings = {{"rule", text_of(rule), "the rule", rule.table()}, {"trail", "off"}}}),
        {.kind = EngineKind::cpu, .threads = 1}, backends);
    // Each search takes about as long as all before it together.
    const Stopwatch stopwatch;
    for (std::int64_t most = 32;; most = std::min(2 * most, usual_generations_to_identify)) {
        Identity identity = identify(simulator, most, [](std::int64_t) {});
        if (identity.fate != Fate::unsettled || most == usual_generations_to_identify ||
            stopwatch.seconds() > seconds / 3) {
            return identity;
        }
    }
}

std::string_view to_string(Fate fate) {
    return fate_names.at(static_cast<std::size_t>(fate));
}

std::string to_string(const Identity& identity) {
    const std::string cells = fmt::format("{} cell{}", identity.population, identity.population == 1 ? "" : "s");
    if (identity.fate == Fate::dies) {
        return fmt::format("dies at generation {}", identity.generation);
    }
    if (identity.fate == Fate::unsettled) {
        return fmt::format("unsettled at generation {}: {}", identity.generation, cells);
    }
    std::string text(to_string(identity.fate));
    if (identity.fate != Fate::still_life) {
        text += fmt::format(" of period {}", identity.cycle->period);
    }
    if (identity.fate == Fate::spaceship) {
        text += fmt::format(", moving by ({}, {}),", identity.cycle->displacement.x, identity.cycle->displacement.y);
    }
    return fmt::format("{} from generation {}: {}{}", text, identity.generation, cells,
                       identity.apgcode ? ", " + *identity.apgcode : "");
}

} // namespace chromalife::analysis
