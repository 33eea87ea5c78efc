#pragma once

#include "simulation/objects/flight.hpp"
#include "simulation/objects/stepper.hpp"

#include <map>
#include <memory>
#include <unordered_map>

namespace chromalife::objects {

/// What some cells do when they are left alone for a number of generations, the *horizon*.
struct Orbit {
    /// If they come back as they were within that, every phase and the velocity. Otherwise every generation up to the
    /// horizon, or just the first if they settle or are too many.
    std::vector<Cells> phases;
    std::optional<Velocity> velocity;
    /// Every place that has a cell at some time up to the horizon, and a box around those.
    Cells envelope;
    Box range;
    bool dies = false;
    /// With a velocity: a box that holds every phase as it moves along evenly.
    Box hull;
};

/// Cells at a place, which may or may not be periodic.
struct Piece {
    std::shared_ptr<const Orbit> orbit;
    Point origin;

    [[nodiscard]] bool is_periodic() const { return orbit->velocity.has_value(); }
    [[nodiscard]] Cells cells() const { return shifted(orbit->phases[0], origin); }
    [[nodiscard]] Box bounds() const { return moved(bounds_of(orbit->phases[0]), origin); }

    // The rest is for a periodic one. A generation may lie in the past.

    [[nodiscard]] const Velocity& velocity() const { return orbit->velocity.value(); }
    [[nodiscard]] Index period() const { return velocity().period; }
    [[nodiscard]] Box hull() const { return moved(orbit->hull, origin); }
    [[nodiscard]] const Cells& phase_at(Index generation) const { return orbit->phases[wrapped(generation, period())]; }
    /// What that phase has to be shifted by.
    [[nodiscard]] Point origin_at(Index generation) const;
    [[nodiscard]] Cells cells_at(Index generation) const {
        return shifted(phase_at(generation), origin_at(generation));
    }
};

/// Periodic pieces, each run by itself.
[[nodiscard]] Cells cells_at(std::span<const Piece> pieces, Index generation);

/// Runs each shape once, however often it occurs.
class Orbits {
public:
    explicit Orbits(Stepper& the_stepper) : stepper(the_stepper) {}

    /// There is at least one cell.
    [[nodiscard]] Piece piece_of(Cells cells, Index horizon);

    Stepper& stepper;

private:
    [[nodiscard]] Orbit follow(const Cells& start, Index horizon) const;

    std::map<Index, std::unordered_map<Cells, std::shared_ptr<const Orbit>, CellsHash>> by_horizon_;
};

} // namespace chromalife::objects
