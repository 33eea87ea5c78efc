#include "simulation/objects/grouping.hpp"

namespace chromalife::objects {
namespace {

bool stay_apart(const Piece& a, const Piece& b, Index reach, Index from) {
    return stays_clear(a.hull(), b.hull(), reach, {a.velocity() - b.velocity(), from});
}

bool touch(Stepper& stepper, const Piece& a, const Piece& b, Index horizon) {
    const auto are_near = [&](const Cells& one, Point origin, const Cells& other, Point its_origin) {
        stepper.spend((stepper.reach() + 1) * 2 * std::min(std::ssize(one), std::ssize(other)));
        return come_within(stepper.reach(), one, other, {its_origin.x - origin.x, its_origin.y - origin.y});
    };
    const auto has_each_generation = [](const Piece& one) { return one.is_periodic() || one.orbit->phases.size() > 1; };
    const bool are_periodic = a.is_periodic() && b.is_periodic();
    if (are_periodic ? stay_apart(a, b, stepper.reach(), 0)
                     : !are_near(a.orbit->envelope, a.origin, b.orbit->envelope, b.origin)) {
        return false;
    }
    if (!has_each_generation(a) || !has_each_generation(b)) {
        return true;
    }
    // Paths may cross at different times, as along the stream of a gun.
    const auto phase_of = [](const Piece& one, Index at) -> const Cells& {
        return one.is_periodic() ? one.phase_at(at) : one.orbit->phases[at];
    };
    const auto origin_of = [](const Piece& one, Index at) {
        return one.is_periodic() ? one.origin_at(at) : one.origin;
    };
    constexpr Index longest = 1 << 16;
    const Index generations = are_periodic && a.velocity() == b.velocity() ? std::lcm(a.period(), b.period()) : horizon;
    for (Index at = 0; at < generations; ++at) {
        if (at == longest || are_near(phase_of(a, at), origin_of(a, at), phase_of(b, at), origin_of(b, at))) {
            return true;
        }
    }
    return false;
}

/// A piece, and the numbers of those that it was put together from.
struct Group {
    Piece piece;
    std::size_t first_member;
    bool is_new = true;
};

/// Sweeps down over the groups' ranges, and joins those that touch. Two old ones are known not to.
bool join_touching(Stepper& stepper, const std::vector<Group>& groups, Index horizon, DisjointSets& members) {
    struct Entry {
        Box range;
        const Group* group;
    };
    std::vector<Entry> entries;
    entries.reserve(groups.size());
    for (const Group& one : groups) {
        entries.push_back(
            {widened(moved(one.piece.orbit->range, one.piece.origin), {stepper.radius(), stepper.radius()}), &one});
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) { return entry.range.origin.y; });
    bool has_joined = false;
    for (auto upper = entries.begin(); upper != entries.end(); ++upper) {
        const Point end = upper->range.end();
        auto lower = upper + 1;
        for (; lower != entries.end() && lower->range.origin.y < end.y; ++lower) {
            const Group& a = *upper->group;
            if (lower->range.origin.x < end.x && lower->range.end().x > upper->range.origin.x &&
                (a.is_new || lower->group->is_new) &&
                members.find(a.first_member) != members.find(lower->group->first_member) &&
                touch(stepper, a.piece, lower->group->piece, horizon)) {
                has_joined = members.join(a.first_member, lower->group->first_member);
            }
        }
        stepper.spend((lower - upper) / 16);
    }
    return has_joined;
}

/// A spark that has come loose touches nothing, yet belongs to the object that throws one off in every period. That
/// object becomes periodic without it, and run backward from there it has the spark again.
bool join_sparks(Orbits& orbits, const std::vector<Group>& groups, Index horizon, DisjointSets& members) {
    // Where much is active, most sparks are just that.
    constexpr std::size_t most_to_try = 64;
    constexpr std::size_t most_cells = 20'000;
    std::vector<const Group*> sparks;
    std::vector<const Group*> owners;
    for (const Group& one : groups) {
        if (!one.piece.is_periodic()) {
            (one.piece.orbit->dies ? sparks : owners).push_back(&one);
        }
    }
    if (owners.size() > most_to_try) {
        return false;
    }
    bool has_joined = false;
    for (const Group* const owner : owners) {
        const Box near = widened(owner->piece.bounds(), {8 * orbits.stepper.reach(), 8 * orbits.stepper.reach()});
        const auto is_near = [&](const Group* spark) { return !intersection(near, spark->piece.bounds()).empty(); };
        if (owner->piece.orbit->phases[0].size() > most_cells || std::ranges::none_of(sparks, is_near)) {
            continue;
        }
        const Piece later = orbits.piece_of(orbits.stepper.run(owner->piece.cells(), horizon), horizon);
        const Cells whole = later.is_periodic() ? later.cells_at(-horizon) : Cells();
        if (!includes(whole, owner->piece.cells())) {
            continue;
        }
        for (const Group* const spark : sparks) {
            has_joined =
                (includes(whole, spark->piece.cells()) && members.join(owner->first_member, spark->first_member)) ||
                has_joined;
        }
    }
    return has_joined;
}

/// Merges parts until none touches another. `members` then says which went together.
std::vector<Group> merge_touching(Orbits& orbits, std::vector<Cells> parts, Index horizon, DisjointSets& members) {
    std::vector<Group> groups;
    groups.reserve(parts.size());
    for (Cells& part : parts) {
        groups.push_back({orbits.piece_of(std::move(part), horizon), groups.size()});
    }
    while (join_touching(orbits.stepper, groups, horizon, members) || join_sparks(orbits, groups, horizon, members)) {
        std::unordered_map<std::size_t, Cells> gains;
        std::erase_if(groups, [&](const Group& one) {
            const std::size_t first = members.find(one.first_member);
            if (first != one.first_member) {
                std::ranges::copy(one.piece.cells(), std::back_inserter(gains[first]));
            }
            return first != one.first_member;
        });
        for (Group& one : groups) {
            const auto gained = gains.find(one.first_member);
            one.is_new = gained != gains.end();
            if (one.is_new) {
                orbits.stepper.spend(std::ssize(gained->second));
                std::ranges::sort(gained->second);
                one.piece = orbits.piece_of(merged(one.piece.cells(), gained->second), horizon);
            }
        }
    }
    return groups;
}

} // namespace

std::vector<Piece> group(Orbits& orbits, const Cells& cells, Index horizon) {
    std::vector<Cells> parts = clusters(cells, orbits.stepper.reach());
    orbits.stepper.spend(std::ssize(cells));
    DisjointSets members(parts.size());
    std::vector<Piece> pieces;
    std::ranges::transform(merge_touching(orbits, std::move(parts), horizon, members), std::back_inserter(pieces),
                           &Group::piece);
    return pieces;
}

void find_long_periods(Orbits& orbits, std::vector<Piece>& pieces, std::int64_t work) {
    orbits.stepper.try_within(work, [&] {
        for (const Index horizon : {256, 2048}) {
            if (std::ranges::all_of(pieces, &Piece::is_periodic)) {
                return;
            }
            std::vector<Cells> parts(pieces.size());
            std::ranges::transform(pieces, parts.begin(), &Piece::cells);
            DisjointSets members(parts.size());
            const std::vector<Group> groups = merge_touching(orbits, std::move(parts), horizon, members);
            std::vector<bool> is_replaced(pieces.size());
            std::vector<Piece> better;
            for (const Group& one : groups) {
                is_replaced[one.first_member] = one.piece.is_periodic();
                if (one.piece.is_periodic()) {
                    better.push_back(one.piece);
                }
            }
            for (std::size_t index = 0; index < pieces.size(); ++index) {
                if (!is_replaced[members.find(index)]) {
                    better.push_back(pieces[index]);
                }
            }
            pieces = std::move(better);
        }
    });
}

bool never_meet(Stepper& stepper, std::span<const Piece> pieces, Index from) {
    return std::ranges::all_of(pieces, [&](const Piece& ship) {
        if (ship.velocity().is_zero()) {
            return true;
        }
        stepper.spend(std::ssize(pieces));
        return std::ranges::all_of(pieces, [&](const Piece& other) {
            return ship.velocity() == other.velocity() || stay_apart(ship, other, stepper.reach(), from);
        });
    });
}

} // namespace chromalife::objects
