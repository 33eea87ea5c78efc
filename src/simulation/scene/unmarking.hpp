#pragma once

#include "simulation/scene/load.hpp"

namespace chromalife {

/// Gives the channels whose rules lack a pattern's marks just its live cells. Throws an InputError if that would lose
/// walls, unless the user has chosen that rule.
void unmark_patterns(LoadedRequest& loaded, const World& world);

} // namespace chromalife
