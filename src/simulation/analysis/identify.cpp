#include "simulation/analysis/identify.hpp"

#include "core/base/stopwatch.hpp"
#include "simulation/analysis/settling.hpp"
#include "simulation/analysis/specimen.hpp"
#include "simulation/objects/canonical_code.hpp"
#include "simulation/simulator/backends.hpp"

#include <fmt/format.h>

namespace chromalife::analysis {
namespace {

/// Whether a cell's neighborhood reaches over an edge. If none does, they act as they would on the plane.
bool any_at_edge(const objects::Cells& cells, const World& world, Index radius) {
    const Topology topology = world.topology();
    const auto is_near_end = [=](const Axis& axis, Index place) {
        return !axis.is_infinite && (place < radius || place >= axis.length - radius);
    };
    return std::ranges::any_of(cells, [&](const objects::Cell& cell) {
        return is_near_end(topology.x, cell.x) || is_near_end(topology.y, cell.y);
    });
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

/// The two ways to a pattern's fate take turns with one scout: taking it apart, and waiting for it to repeat.
class FateSearch {
public:
    FateSearch(const Simulator& simulator, int channel, std::optional<std::int64_t> most, const Heartbeat& heartbeat)
        : world_(simulator.world()), channel_(channel), is_coupled_(world_.rules[channel].reads_beyond(channel)),
          may_give_up_(!most && world_.is_unbounded()), limit_(most.value_or(usual_generations_to_identify)),
          heartbeat_(heartbeat),
          scout_(simulator, is_coupled_ ? Channels{0, 1, 2} : Channels{channel}, CycleFinder::marks, heartbeat),
          at_first_(population_of(scout_.engine().population())) {
        if (world_.edges == Edges::infinite && objects::obstacle_to_splitting(world_.rules[channel], channel).empty()) {
            watch_.emplace(scout_, channel, heartbeat);
        }
    }

    Identity run() {
        // A close look is dear, and a small soup nearly always settles before it. What is large is likely a machine.
        const auto needs_close_look = [&](std::int64_t population) {
            return runs_away(population, scout_.generation()) ||
                   (scout_.generation() >= 4096 && (at_first_ > 256 || population > 3000));
        };
        std::optional<Identity> found =
            watch_ ? watch_->watch_until(std::min<std::int64_t>(limit_, 32'768), needs_close_look) : std::nullopt;
        found = found ? found : look_closely(false);
        if (found) {
            return within_limit(*found);
        }
        std::int64_t next_look = 2 * scout_.generation();
        scout_.go_to(0);
        CycleFinder finder(scout_, Likeness::anywhere, limit_);
        for (;;) {
            finder.search_further();
            if (finder.cycle()) {
                return within_limit(identity_of(*finder.cycle()));
            }
            const std::int64_t population = population_of(finder.cleared_population());
            const bool is_last = finder.is_done() || runs_away(population, finder.cleared());
            if (watch_ && finder.is_done()) { // A ship that has just left may need a while to get clear.
                scout_.go_to(scout_.generation() + 240);
            }
            if (finder.is_done() || finder.cleared() >= next_look) {
                next_look = 2 * finder.cleared();
                found = look_closely(is_last);
            }
            if (found || is_last) {
                return found ? within_limit(*found) : Identity{Fate::unsettled, finder.cleared(), population};
            }
        }
    }

private:
    [[nodiscard]] std::optional<Identity> look_closely(bool is_last) {
        // At most some ten seconds, and less for a user who has asked for few generations.
        const std::int64_t work = 60'000 * std::clamp<std::int64_t>(limit_, 100, 10'000);
        const Index generations =
            std::clamp<Index>(std::min(scout_.generation(), max_generation / 4) * (is_last ? 4 : 1), 200, 1 << 17);
        return watch_ ? watch_->look_closely({generations, work}) : std::nullopt;
    }

    /// Where the rule counts other channels, the pattern is what all three hold, and its population that of the
    /// fullest.
    [[nodiscard]] std::int64_t population_of(const Population& counts) const {
        return is_coupled_ ? std::ranges::max(counts) : counts[channel_];
    }

    /// A puffer gains a few cells in a generation. What gains more is taken to grow for good.
    [[nodiscard]] bool runs_away(std::int64_t population, std::int64_t generation) const {
        const std::int64_t allowed = 3000 + (watch_ ? std::min<std::int64_t>(5 * generation, 22'000) : 0);
        return may_give_up_ && population > at_first_ + std::max(at_first_, allowed);
    }

    [[nodiscard]] Identity within_limit(Identity found) {
        if (found.fate == Fate::unsettled || (found.cycle ? found.cycle->first_repeat() : found.generation) > limit_) {
            scout_.go_to(limit_);
            return {Fate::unsettled, limit_, population_of(scout_.engine().population())};
        }
        found.apgcode = found.fate == Fate::dies && found.census ? "xs0_0" : found.apgcode;
        return found;
    }

    [[nodiscard]] Identity identity_of(const Cycle& cycle) {
        scout_.go_to(cycle.start);
        const std::int64_t population = population_of(scout_.engine().population());
        Identity identity{population > 0 ? fate_of(cycle) : Fate::dies, cycle.start, population,
                          population > 0 ? std::optional(cycle) : std::nullopt};
        constexpr std::int64_t most_cells_to_count = 500'000;
        if (population <= most_cells_to_count && !world_.rules[channel_].has_marks() &&
            obstacle_to_census(world_, channel_).empty()) {
            const ObjectCensus census = take_census(scout_.engine(), channel_, [&] { heartbeat_(cycle.start); });
            identity.census = census.active.empty() ? std::optional(census.tally()) : std::nullopt;
        }
        identity.apgcode = apgcode_of(cycle);
        return identity;
    }

    [[nodiscard]] std::optional<std::string> apgcode_of(const Cycle& cycle) {
        const Rule& rule = world_.rules[channel_];
        if (rule.states > 2 || rule.dimensions() == 3 || rule.births_from_nothing() || is_coupled_ ||
            rule.is_program()) {
            return std::nullopt;
        }
        struct AtEdge : std::exception {};
        try {
            return objects::apgcode_of(rule, {cycle.displacement, cycle.period}, [&](Index phase) {
                scout_.go_to(cycle.start + phase);
                objects::Cells cells = cells_of(scout_.engine().read_tree(channel_));
                return any_at_edge(cells, world_, rule.radius()) ? throw AtEdge() : std::move(cells);
            });
        } catch (const AtEdge&) {
            return std::nullopt;
        }
    }

    const World& world_;
    int channel_;
    bool is_coupled_;
    bool may_give_up_;
    std::int64_t limit_;
    const Heartbeat& heartbeat_;
    Scout scout_;
    std::int64_t at_first_;
    std::optional<SettlingWatch> watch_;
};

} // namespace

Identity identify(const Simulator& original, int channel, std::optional<std::int64_t> most,
                  const Heartbeat& heartbeat) {
    check_is_uniform(original.world());
    const std::optional<Simulator> specimen = specimen_of(original, channel);
    return FateSearch(specimen ? *specimen : original, channel, most, heartbeat).run();
}

Identity identify_briefly(const std::string& rle, const Rule& rule, double seconds) {
    const io::PatternSource source{.text = rle};
    Backends backends(host_backends());
    const Simulator simulator(
        resolve({.start = {.patterns = {source}},
                 .settings = {{"rule", text_of(rule), "the rule", rule.table()}, {"trail", "off"}}}),
        {.kind = EngineKind::cpu, .threads = 1}, backends);
    struct TimeIsUp : std::exception {};
    const Heartbeat watch_time = [=, stopwatch = Stopwatch()](std::int64_t) {
        if (stopwatch.seconds() > seconds) {
            throw TimeIsUp();
        }
    };
    // So that there is something to say if time runs out.
    Identity identity{Fate::unsettled, 0, simulator.engine().population()[0]};
    try {
        for (const std::int64_t most : {std::int64_t{300}, std::int64_t{8000}, usual_generations_to_identify}) {
            identity = identity.fate == Fate::unsettled ? identify(simulator, 0, most, watch_time) : identity;
        }
    } catch (const TimeIsUp&) { // NOLINT(bugprone-empty-catch): the last answer stands.
    }
    return identity;
}

} // namespace chromalife::analysis
