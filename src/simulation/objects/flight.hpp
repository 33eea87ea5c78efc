#pragma once

#include "core/base/geometry.hpp"

/// Proofs that things which move evenly never come near one another.
namespace chromalife::objects {

struct Velocity {
    Point shift;
    Index period = 1;

    [[nodiscard]] bool is_zero() const { return shift == Point{}; }
    [[nodiscard]] Velocity operator-(const Velocity& other) const;
    [[nodiscard]] Velocity operator-() const { return {{-shift.x, -shift.y}, period}; }
    /// Whether the speed and the direction are the same, whatever the periods.
    bool operator==(const Velocity& other) const { return (*this - other).is_zero(); }
};

/// A box that, moved back evenly from generation `generation`, holds what `box` does then.
[[nodiscard]] Box moved_back(const Box& box, const Velocity& velocity, Index generation);

/// Motion at a velocity, for any time from `least` generations on.
struct Leg {
    Velocity velocity;
    Index least = 0;
};

/// Whether a box stays more than `distance` from another, after both legs and for a fixed `lead` before them. What it
/// may sweep is a cone, so this is a test for a separating axis.
[[nodiscard]] bool stays_clear(const Box& moving, const Box& fixed, Index distance, const Leg& first,
                               const Leg& second = {}, const Leg& lead = {});

} // namespace chromalife::objects
