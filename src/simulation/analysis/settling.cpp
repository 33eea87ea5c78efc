#include "simulation/analysis/settling.hpp"

#include "core/world/parameters.hpp"
#include "simulation/objects/canonical_code.hpp"
#include "simulation/objects/grouping.hpp"

namespace chromalife::analysis {
namespace {

using objects::Piece;

constexpr std::int64_t most_cells_to_split = 500'000;
/// The population of most ash repeats after this many generations.
constexpr std::int64_t common_period = 60;

} // namespace

SettlingWatch::SettlingWatch(Scout& scout, int channel, const Heartbeat& heartbeat)
    : scout_(scout), channel_(channel), stepper_(with_parameters_written(scout.engine().world(), channel),
                                                 [&scout, heartbeat] { heartbeat(scout.generation()); }) {}

SettlingWatch::Snapshot SettlingWatch::read() const {
    return {scout_.generation(), cells_of(scout_.engine().read_tree(channel_))};
}

bool SettlingWatch::take_snapshot() {
    constexpr std::size_t most_kept = 6;
    if (scout_.engine().population()[channel_] > most_cells_to_split) {
        return false;
    }
    snapshots_.push_front(read());
    snapshots_.resize(std::min(snapshots_.size(), most_kept));
    return true;
}

std::optional<Identity> SettlingWatch::watch_until(std::int64_t generation,
                                                   const std::function<bool(std::int64_t)>& gives_up) {
    for (std::int64_t now = 0; take_snapshot() && !gives_up(std::ssize(snapshots_[0].cells));) {
        const auto had_as_many = [&](std::size_t back) {
            return back < snapshots_.size() && snapshots_[back].cells.size() == snapshots_[0].cells.size();
        };
        if (std::optional<Identity> found = had_as_many(1) || had_as_many(2) ? as_objects(0) : std::nullopt) {
            return found;
        }
        // The commonest guns give themselves away.
        const auto gain = [&](std::size_t back) {
            return std::ssize(snapshots_[back].cells) - std::ssize(snapshots_[back + 1].cells);
        };
        const bool grows_evenly =
            snapshots_.size() > 4 && gain(0) > 0 && gain(0) == gain(1) && gain(1) == gain(2) && gain(2) == gain(3);
        if (now >= generation || grows_evenly) {
            break;
        }
        now += common_period * (1 + now / (16 * common_period));
        scout_.go_to(now);
    }
    return std::nullopt;
}

std::optional<Identity> SettlingWatch::look_closely(const objects::CoreEffort& effort) {
    if (!take_snapshot()) {
        return std::nullopt;
    }
    const std::optional<Identity> found = as_objects(std::min(effort.work / 8, 500 * effort.generations));
    // A proof that has run out of work would only do so again, with more cells.
    return found ? found : as_core({effort.generations, std::max(effort.work - stepper_.spent(), effort.work / 32)});
}

std::optional<Identity> SettlingWatch::as_objects(std::int64_t work) {
    const std::int64_t now = snapshots_[0].generation;
    std::vector<Piece> pieces = group(orbits_, snapshots_[0].cells);
    if (work > 0) {
        find_long_periods(orbits_, pieces, work);
    }
    if (!std::ranges::all_of(pieces, &Piece::is_periodic) || !never_meet(stepper_, pieces)) {
        return std::nullopt;
    }
    const auto is_just_those = [&](const Snapshot& then) {
        const Index ago = then.generation - now;
        const auto cells = std::transform_reduce(pieces.begin(), pieces.end(), std::size_t{0}, std::plus{},
                                                 [=](const Piece& piece) { return piece.phase_at(ago).size(); });
        return cells == then.cells.size() && cells_at(pieces, ago) == then.cells;
    };
    // Objects may yet brush past each other with a few sparks, and fly on as if they had not.
    Snapshot first = first_with(is_just_those, now);
    std::int64_t clear = first.generation;
    for (std::int64_t step = 4; clear < now && !never_meet(stepper_, pieces, clear - now); step += step / 2) {
        clear = std::min(now, clear + step);
    }
    const auto [lifespan, population] = past_lapses(is_just_those, std::move(first), clear);
    Identity identity{pieces.empty() ? Fate::dies : Fate::settles, lifespan, population};
    if (stepper_.coded_rule()) {
        ObjectCensus census{*stepper_.coded_rule()};
        objects::Splitter splitter(orbits_);
        std::ranges::for_each(pieces, [&](const Piece& piece) { splitter.add_objects(piece, census.objects); });
        identity.census = census.tally();
    }
    const auto keeps_up = [&](const Piece& piece) { return piece.velocity() == pieces[0].velocity(); };
    if (!pieces.empty() && std::ranges::all_of(pieces, keeps_up)) {
        describe_cycle(pieces, identity);
    }
    return identity;
}

void SettlingWatch::describe_cycle(std::span<const Piece> pieces, Identity& identity) {
    Index period = 1;
    Index longest = 1;
    for (const Piece& piece : pieces) {
        longest = std::max(longest, piece.period());
        if (period / std::gcd(period, piece.period()) > max_generation / piece.period()) {
            identity = {Fate::unsettled, max_generation, 0};
            return;
        }
        period = std::lcm(period, piece.period());
    }
    // Two pieces may trade places half way.
    const objects::Cells first = cells_at(pieces, 0);
    for (Index factor = 2; factor <= longest; ++factor) {
        while (period % factor == 0 && have_one_shape(first, cells_at(pieces, period / factor))) {
            period /= factor;
        }
    }
    const objects::Cell again = cells_at(pieces, period)[0];
    identity.cycle = {identity.generation, period, {again.x - first[0].x, again.y - first[0].y}};
    identity.fate = fate_of(*identity.cycle);
    if (stepper_.coded_rule()) {
        identity.apgcode =
            objects::apgcode_of(*stepper_.coded_rule(), {identity.cycle->displacement, period}, [&](Index phase) {
                stepper_.spend(8 * std::ssize(first));
                return cells_at(pieces, phase);
            });
    }
}

std::optional<Identity> SettlingWatch::as_core(const objects::CoreEffort& effort) {
    std::optional<objects::Core> core = find_core(orbits_, snapshots_[0].cells, effort);
    if (!core) {
        return std::nullopt;
    }
    core->generation += snapshots_[0].generation;
    const Claim has_core = [&](const Snapshot& then) { return core->is_in(then.cells, then.generation); };
    const auto [start, population] = past_lapses(has_core, first_with(has_core, core->generation), core->generation);
    return Identity{core->velocity.is_zero() ? Fate::gun : Fate::puffer, start, population,
                    Cycle{start, core->velocity.period, core->velocity.shift}};
}

SettlingWatch::Snapshot SettlingWatch::first_with(const Claim& claim, std::int64_t known) {
    const auto failing = std::ranges::find_if_not(snapshots_, claim);
    known = failing == snapshots_.begin() ? known : (failing - 1)->generation;
    if (failing == snapshots_.end()) {
        scout_.go_to(0);
    }
    Snapshot before = failing != snapshots_.end() ? *failing : read();
    // The engine narrows down a long stretch by bisection, and a list of cells goes through the rest.
    if (constexpr std::int64_t short_stretch = 8 * common_period;
        known - before.generation > short_stretch && !claim(before)) {
        scout_.go_to(before.generation);
        for (Scout::Mark mark = scout_.mark(); known - before.generation > common_period;) {
            scout_.go_to(std::midpoint(before.generation, known));
            if (Snapshot middle = read(); claim(middle)) {
                known = middle.generation;
                scout_.return_to(mark);
            } else {
                before = std::move(middle);
                mark = scout_.mark();
            }
        }
    }
    while (before.generation < known && !claim(before)) {
        before = {before.generation + 1, stepper_.step(before.cells)};
    }
    return before;
}

std::pair<std::int64_t, std::int64_t> SettlingWatch::past_lapses(const Claim& claim, Snapshot first,
                                                                 std::int64_t last) {
    constexpr std::int64_t most_work = 150'000'000;
    std::pair<std::int64_t, std::int64_t> since{first.generation, std::ssize(first.cells)};
    if (static_cast<double>(last - since.first) * static_cast<double>(since.second + 4) > most_work) {
        return since;
    }
    stepper_.try_within(most_work, [&] {
        bool held = true;
        for (Snapshot now = std::move(first); now.generation < last || (!held && now.generation == last);) {
            now = {now.generation + 1, stepper_.step(now.cells)};
            since = std::exchange(held, claim(now)) ? since : std::pair(now.generation, Index{std::ssize(now.cells)});
        }
    });
    return since;
}

} // namespace chromalife::analysis
