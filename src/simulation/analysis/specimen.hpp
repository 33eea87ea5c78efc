#pragma once

#include "simulation/simulator/simulator.hpp"

namespace chromalife::analysis {

/// The world to identify in place of one that would hide what a channel's cells are; nothing for any other.
/// Marks are left out, since they never repeat, unless there are walls among them. An array leaves its torus for the
/// plane.
[[nodiscard]] std::optional<Simulator> specimen_of(const Simulator& simulator, int channel);

} // namespace chromalife::analysis
