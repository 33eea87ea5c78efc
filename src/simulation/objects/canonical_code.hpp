#pragma once

#include "core/rules/rule.hpp"
#include "simulation/objects/cells.hpp"
#include "simulation/objects/flight.hpp"

#include <functional>

namespace chromalife::objects {

/// The apgcode of what repeats with this velocity, under a flat rule of two states. It asks for the phases in order.
///
/// The cells are those of the shortest code, and then the first in ASCII, of all phases and orientations. Only
/// orientations in which the rule acts the same count, so the code always reads back as the object.
[[nodiscard]] std::string apgcode_of(const Rule& rule, const Velocity& velocity,
                                     const std::function<Cells(Index)>& phase_at);

/// Whether a rule is known to act the same in a mirror.
[[nodiscard]] bool is_symmetric(const Rule& rule);

} // namespace chromalife::objects
