#include "simulation/objects/orbit.hpp"

#include <bit>

namespace chromalife::objects {
namespace {

void add_places(Cells& envelope, const Cells& cells) {
    const auto place_of = [](const Cell& cell) { return std::pair(cell.y, cell.x); };
    Cells both;
    both.reserve(envelope.size() + cells.size());
    std::ranges::set_union(envelope, cells, std::back_inserter(both), {}, place_of, place_of);
    envelope = std::move(both);
}

} // namespace

Point Piece::origin_at(Index generation) const {
    const Index periods = floor_div(generation, period());
    return {origin.x + periods * velocity().shift.x, origin.y + periods * velocity().shift.y};
}

Cells cells_at(std::span<const Piece> pieces, Index generation) {
    Cells all;
    for (const Piece& piece : pieces) {
        const Point origin = piece.origin_at(generation);
        for (const Cell& cell : piece.phase_at(generation)) {
            all.push_back({cell.y + origin.y, cell.x + origin.x, cell.state});
        }
    }
    std::ranges::sort(all);
    return all;
}

Piece Orbits::piece_of(Cells cells, Index horizon) {
    const Point origin = cells[0].place();
    cells = shifted(std::move(cells), {-origin.x, -origin.y});
    auto& known = by_horizon_[horizon];
    if (const auto found = known.find(cells); found != known.end()) {
        return {found->second, origin};
    }
    const auto orbit = std::make_shared<const Orbit>(follow(cells, horizon));
    // The large and restless ones would only fill the memory, since they do not come again.
    if (orbit->velocity || (cells.size() < 16 && horizon < 64)) {
        known.emplace(std::move(cells), orbit);
    }
    return {orbit, origin};
}

Orbit Orbits::follow(const Cells& start, Index horizon) const {
    Orbit orbit{.phases = {start}, .envelope = start};
    Cells cells = start;
    // Brent's way to notice a cycle that does not pass through the start, after which nothing new happens.
    Cells earlier;
    Index room = 1 << 20;
    for (Index generation = 1; generation <= horizon && !orbit.velocity; ++generation) {
        cells = stepper.step(cells);
        if (cells == earlier) {
            break;
        }
        if (have_one_shape(start, cells)) {
            orbit.velocity = {cells[0].place(), generation};
        }
        stepper.spend(std::ssize(orbit.envelope) / 8);
        add_places(orbit.envelope, cells);
        room -= std::ssize(cells);
        if (room >= 0) {
            orbit.phases.push_back(cells);
        }
        earlier = std::has_single_bit(static_cast<std::size_t>(generation)) ? cells : std::move(earlier);
    }
    orbit.range = bounds_of(orbit.envelope);
    orbit.dies = cells.empty();
    orbit.phases.resize(!orbit.velocity && std::ssize(orbit.phases) > horizon ? horizon + 1 : 1);
    if (!orbit.velocity) {
        return orbit;
    }

    const Velocity velocity = *orbit.velocity;
    orbit.hull = bounds_of(start);
    for (Index generation = 1; generation < velocity.period; ++generation) {
        orbit.phases.push_back(stepper.step(orbit.phases.back()));
        orbit.hull = box_around(orbit.hull, moved_back(bounds_of(orbit.phases.back()), velocity, generation));
    }
    // The envelope of a spaceship doubles until it reaches the horizon.
    for (Index periods = 1; !velocity.is_zero() && periods * velocity.period < horizon;) {
        const Index more = std::min(periods, ceil_div(horizon, velocity.period) - periods);
        add_places(orbit.envelope, shifted(orbit.envelope, {more * velocity.shift.x, more * velocity.shift.y}));
        periods += more;
    }
    orbit.range = box_around(orbit.hull, moved_back(orbit.hull, velocity, -horizon));
    return orbit;
}

} // namespace chromalife::objects
