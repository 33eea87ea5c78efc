#pragma once

#include "simulation/simulator/simulator.hpp"

namespace chromalife::editor {

/// Whether the light of a small world under the same rules swings up and down from one generation to the next, from a
/// soup or from empty space. No reading of a rule can tell that, so it is tried, from the generation that is next to be
/// shown. Volumes, Lenia and very wide rules would take too long, and are not tried.
[[nodiscard]] bool flashes(const Simulator& simulator);

} // namespace chromalife::editor
