#pragma once

#include "simulation/objects/orbit.hpp"

namespace chromalife::objects {

/// Long enough for all that is common in Life's ash.
inline constexpr Index usual_horizon = 32;

/// Cuts cells into pieces that, each run by itself, come within reach of no other up to the horizon. So they add up to
/// the whole for that long. Periodic pieces of one velocity stay out of reach for good.
[[nodiscard]] std::vector<Piece> group(Orbits& orbits, const Cells& cells, Index horizon = usual_horizon);

/// Looks for longer periods in those pieces that have none, with any neighbors that they need, as far as `work` goes.
void find_long_periods(Orbits& orbits, std::vector<Piece>& pieces, std::int64_t work);

/// Whether periodic pieces whose velocities differ are sure to stay out of each other's reach from a generation on.
[[nodiscard]] bool never_meet(Stepper& stepper, std::span<const Piece> pieces, Index from = 0);

} // namespace chromalife::objects
