#pragma once

#include "simulation/simulator/simulator.hpp"

namespace chromalife {

/// The one channel that tells the whole story, now and in every later generation: the others are sure to stay equal
/// to it, or empty.
[[nodiscard]] std::optional<int> only_distinct_channel(const Simulator& simulator);

} // namespace chromalife
