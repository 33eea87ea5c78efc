#include "simulation/objects/cores.hpp"

#include "simulation/objects/grouping.hpp"

#include <ranges>

namespace chromalife::objects {
namespace {

/// It keeps products of velocities within 64 bits.
constexpr Index longest_period = 1 << 15;

/// The least period with which a population has lately grown by the same amounts, if it has.
std::optional<Index> period_of_growth(std::span<const Index> populations) {
    const Index last = std::ssize(populations) - 1;
    for (Index period = 1; 2 * period + std::max<Index>(period, 64) <= last && period <= longest_period; ++period) {
        const auto is_even = [&](Index back) {
            return populations[last - back] + populations[last - back - 2 * period] ==
                   2 * populations[last - back - period];
        };
        if (std::ranges::all_of(std::views::iota(Index{0}, std::max<Index>(period, 64)), is_even)) {
            return populations[last] > populations[last - period] ? std::optional(period) : std::nullopt;
        }
    }
    return std::nullopt;
}

/// How far a core may have moved between two generations, the likeliest first. Rare shapes vote, since what is common
/// has been sent out.
std::vector<Point> likely_shifts(const Cells& before, const Cells& after, Index radius, Index generations) {
    std::unordered_map<Cells, std::array<std::vector<Point>, 2>, CellsHash> places;
    for (const int side : {0, 1}) {
        for (const Cells& island : clusters(side == 0 ? before : after, radius)) {
            places[shifted(island, {-island[0].x, -island[0].y})][side].push_back(island[0].place());
        }
    }
    std::map<std::pair<Index, Index>, Index> votes;
    for (const auto& [shape, sides] : places) {
        for (const Point from : sides[0].size() <= 8 ? sides[0] : std::vector<Point>()) {
            for (const Point to : sides[1]) {
                if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) <= radius * generations) {
                    votes[{to.x - from.x, to.y - from.y}] += std::ssize(shape) * 8 / std::ssize(sides[0]);
                }
            }
        }
    }
    std::vector<std::pair<Index, Point>> ranked;
    ranked.reserve(votes.size());
    for (const auto& [shift, count] : votes) {
        ranked.emplace_back(-count, Point{shift.first, shift.second});
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
    std::vector<Point> shifts;
    std::ranges::copy(ranked | std::views::take(5) | std::views::values, std::back_inserter(shifts));
    return shifts;
}

/// A pattern as an *emitter*, which by itself comes back after a period with some cells to spare, and the rest.
struct Emitter {
    Velocity velocity;
    Cells cells;
    Cells emitted;
};

/// The largest: it has all that has been sent out in an unbroken stream. Islands that do not come back are dropped
/// until all do. `later` is what the cells are after one period.
Emitter emitter_in(Stepper& stepper, Cells cells, Cells later, const Velocity& velocity) {
    for (;; later = stepper.run(cells, velocity.period)) {
        Cells kept;
        for (const Cells& island : clusters(cells, stepper.radius())) {
            if (includes(later, island, velocity.shift)) {
                kept.insert(kept.end(), island.begin(), island.end());
            }
        }
        if (kept.size() == cells.size()) {
            return {velocity, cells, without(later, shifted(cells, velocity.shift))};
        }
        std::ranges::sort(kept);
        cells = std::move(kept);
    }
}

/// The claim that a pattern is an emitter, a stream of copies of each piece that it emits, and bystanders, for good.
///
/// It is run for some generations, in which it must equal those parts run apart. That shows every encounter among the
/// young members of the streams, which is the same in each period. Geometry then has to rule out all others.
class Proof {
public:
    Proof(Orbits& orbits, const Cells& pattern, Emitter emitter)
        : orbits_(orbits), stepper_(orbits.stepper), pattern_(pattern), emitter_(std::move(emitter)),
          period_(emitter_.velocity.period) {}

    [[nodiscard]] bool holds() {
        if (!take_as_objects(emitter_.emitted, streams_) ||
            !take_as_objects(without(pattern_, emitter_.cells), bystanders_)) {
            return false;
        }
        for_each_phase([&](Index phase, const Cells& cells) {
            hull_ = box_around(hull_, moved_back(bounds_of(cells), emitter_.velocity, phase));
        });
        constexpr Index most_periods = 1 << 9;
        Index periods = 4;
        for (; periods <= most_periods && !is_clear_after(periods * period_); periods *= 2) {
        }
        return periods <= most_periods && adds_up_for(periods);
    }

    /// The emitter, less the members of its streams since they were whole, and less what only lies beside it.
    [[nodiscard]] std::vector<Cells> core_phases() {
        std::vector<Piece> idle = group(orbits_, emitter_.cells, std::max(usual_horizon, period_));
        std::erase_if(idle,
                      [&](const Piece& one) { return !one.is_periodic() || one.velocity() != emitter_.velocity; });
        // Ages count from the moment that a member leaves the emitter.
        const auto member = [&](const Piece& stream, Index phase, Index age) {
            const Index later = (phase - period_ - age) / period_;
            return shifted(stream.cells_at(age),
                           {later * emitter_.velocity.shift.x, later * emitter_.velocity.shift.y});
        };
        std::vector<Index> unborn(streams_.size(), std::numeric_limits<Index>::min());
        for_each_phase([&](Index phase, const Cells& cells) {
            for (std::size_t index = 0; index < streams_.size(); ++index) {
                Index age = phase - period_;
                for (; age > unborn[index] && includes(cells, member(streams_[index], phase, age)); age -= period_) {
                }
                unborn[index] = std::max(unborn[index], age);
            }
        });
        std::vector<Cells> phases;
        for_each_phase([&](Index phase, const Cells& cells) {
            Cells objects = cells_at(idle, phase);
            for (std::size_t index = 0; index < streams_.size(); ++index) {
                for (Index age = phase - period_; age > unborn[index]; age -= period_) {
                    std::ranges::copy(member(streams_[index], phase, age), std::back_inserter(objects));
                }
            }
            std::ranges::sort(objects);
            phases.push_back(without(cells, objects));
            stepper_.spend(std::ssize(objects) + 8 * std::ssize(phases.back())); // That bounds their memory.
        });
        return phases;
    }

private:
    template <typename Visit>
    void for_each_phase(Visit visit) {
        Cells cells = emitter_.cells;
        for (Index phase = 0; phase < period_; ++phase, cells = stepper_.step(cells)) {
            visit(phase, cells);
        }
    }

    bool take_as_objects(const Cells& cells, std::vector<Piece>& pieces) {
        pieces = group(orbits_, cells);
        find_long_periods(orbits_, pieces, 300'000);
        return std::ranges::all_of(pieces, &Piece::is_periodic);
    }

    /// Whether nothing can meet but in a way that a run of so many generations has shown. Parts of one velocity have
    /// shown all once their phases have come round.
    [[nodiscard]] bool is_clear_after(Index generations) const {
        const Index old = generations / 2 - period_;
        const Velocity& own = emitter_.velocity;
        const Index reach = stepper_.reach();
        const auto come_round = [=](Index a, Index b) { return std::lcm(a, b) <= old / 2; };
        const auto clears_emitter = [&](const Piece& other) {
            return other.velocity() == own ? come_round(period_, other.period())
                                           : stays_clear(hull_, other.hull(), reach, {own - other.velocity(), old});
        };
        // A member that left after a time s, and is of age a, has gone s with the emitter and a by itself.
        const auto clears_bystander = [&](const Piece& stream, const Piece& other) {
            const Velocity carried = own - other.velocity();
            const Velocity free = stream.velocity() - other.velocity();
            const Leg lead{-other.velocity(), period_};
            return stays_clear(stream.hull(), other.hull(), reach, {carried, old}, {free}, lead) &&
                   (free.is_zero() ? come_round(stream.period(), other.period())
                                   : stays_clear(stream.hull(), other.hull(), reach, {carried}, {free, old}, lead));
        };
        // Seen from the emitter, each stream lies along a ray.
        const auto clears_stream = [&](const Piece& stream, const Piece& other) {
            const Velocity outward = stream.velocity() - own;
            return stream.velocity() == other.velocity()
                       ? come_round(stream.period(), other.period()) &&
                             stays_clear(stream.hull(), other.hull(), reach, {outward, old / 2})
                       : stays_clear(stream.hull(), other.hull(), reach, {outward, old}, {own - other.velocity()});
        };
        const auto is_clear = [&](const Piece& stream) {
            stepper_.spend(std::ssize(bystanders_) + std::ssize(streams_));
            return stream.velocity() != own &&
                   stays_clear(stream.hull(), hull_, reach, {stream.velocity() - own, old}, {}, {-own, period_}) &&
                   std::ranges::all_of(bystanders_,
                                       [&](const Piece& other) { return clears_bystander(stream, other); }) &&
                   std::ranges::all_of(streams_, [&](const Piece& other) { return clears_stream(stream, other); });
        };
        return std::ranges::all_of(streams_, is_clear) && std::ranges::all_of(bystanders_, clears_emitter) &&
               never_meet(stepper_, bystanders_, old);
    }

    [[nodiscard]] bool adds_up_for(Index periods) {
        Cells whole = pattern_;
        std::vector<Piece> members;
        std::vector<Index> departures;
        for (Index done = 0; done < periods; ++done) {
            const Point gone{done * emitter_.velocity.shift.x, done * emitter_.velocity.shift.y};
            Cells emitter = shifted(emitter_.cells, gone);
            for (Index now = done * period_; now < (done + 1) * period_; ++now) {
                Cells objects = cells_at(bystanders_, now);
                for (std::size_t index = 0; index < members.size(); ++index) {
                    std::ranges::copy(members[index].cells_at(now - departures[index]), std::back_inserter(objects));
                }
                std::ranges::sort(objects);
                stepper_.spend(6 * std::ssize(objects));
                if (whole != merged(emitter, objects)) {
                    return false;
                }
                whole = stepper_.step(whole);
                emitter = stepper_.step(emitter);
            }
            for (const Piece& stream : streams_) {
                members.push_back({stream.orbit, {stream.origin.x + gone.x, stream.origin.y + gone.y}});
                departures.push_back((done + 1) * period_);
            }
        }
        return true;
    }

    Orbits& orbits_;
    Stepper& stepper_;
    const Cells& pattern_;
    Emitter emitter_;
    Index period_;
    Box hull_;
    /// The first member of each, as it is after one period.
    std::vector<Piece> streams_;
    std::vector<Piece> bystanders_;
};

/// The same velocity over a part of its period, if that takes it a whole number of cells.
std::optional<Velocity> part_of(const Velocity& velocity, Index period) {
    const Velocity part{{velocity.shift.x * period / velocity.period, velocity.shift.y * period / velocity.period},
                        period};
    return velocity.period % period == 0 && part == velocity ? std::optional(part) : std::nullopt;
}

/// What it sends out may make the population repeat more slowly than it does, and a proof takes several periods.
Emitter with_least_period(Stepper& stepper, Emitter emitter) {
    Cells later = emitter.cells;
    for (Index period = 1; 2 * period <= emitter.velocity.period; ++period) {
        later = stepper.step(later);
        // A few bystanders may have come back by chance.
        const std::optional<Velocity> part = part_of(emitter.velocity, period);
        if (part && 50 * without(shifted(emitter.cells, part->shift), later).size() < emitter.cells.size()) {
            if (Emitter faster = emitter_in(stepper, emitter.cells, later, *part);
                10 * faster.cells.size() > 9 * emitter.cells.size() && !faster.emitted.empty()) {
                return faster;
            }
        }
    }
    return emitter;
}

/// An oscillator that only lies beside it may have lengthened that of the emitter.
Core with_least_period(Core core) {
    for (Index period = 1; 2 * period <= core.velocity.period; ++period) {
        if (const auto part = part_of(core.velocity, period);
            part && shifted(core.phases[0], part->shift) == core.phases[period]) {
            core.phases.resize(period);
            return {core.generation, *part, std::move(core.phases)};
        }
    }
    return core;
}

std::optional<Core> core_with(Orbits& orbits, const Cells& pattern, const Cells& later, const Velocity& velocity) {
    Emitter emitter = emitter_in(orbits.stepper, pattern, later, velocity);
    if (emitter.emitted.empty()) {
        return std::nullopt;
    }
    emitter = with_least_period(orbits.stepper, std::move(emitter));
    Proof proof(orbits, pattern, emitter);
    return proof.holds() ? std::optional(with_least_period(Core{0, emitter.velocity, proof.core_phases()}))
                         : std::nullopt;
}

std::optional<Core> core_by_growth(Orbits& orbits, const Cells& pattern, Index period_of_population) {
    // The population repeats sooner if a core turns or flips, or grows evenly under a simple rule.
    Cells later = pattern;
    for (Index period = period_of_population; period <= std::min(4 * period_of_population, longest_period);
         period += period_of_population) {
        later = orbits.stepper.run(std::move(later), period_of_population);
        for (const Point shift : likely_shifts(pattern, later, orbits.stepper.radius(), period)) {
            if (std::optional<Core> core = core_with(orbits, pattern, later, {shift, period})) {
                return core;
            }
        }
    }
    return std::nullopt;
}

} // namespace

bool Core::is_in(const Cells& cells, Index their_generation) const {
    const Index periods = floor_div(their_generation - generation, velocity.period);
    return includes(cells, phases[wrapped(their_generation - generation, velocity.period)],
                    {periods * velocity.shift.x, periods * velocity.shift.y});
}

std::optional<Core> find_core(Orbits& orbits, Cells cells, const CoreEffort& effort) {
    std::optional<Core> core;
    orbits.stepper.try_within(effort.work, [&] {
        std::vector<Index> populations{std::ssize(cells)};
        for (Index window = 200; !core && window <= effort.generations && window * std::ssize(cells) < effort.work / 8;
             window *= 2) {
            while (std::ssize(populations) <= window) {
                cells = orbits.stepper.step(cells);
                populations.push_back(std::ssize(cells));
            }
            if (const std::optional<Index> period = period_of_growth(populations)) {
                core = core_by_growth(orbits, cells, *period);
            }
            if (core) {
                core->generation = window;
            }
        }
    });
    return core;
}

} // namespace chromalife::objects
