#pragma once

#include "simulation/scene/load.hpp"
#include "simulation/scene/scene.hpp"

namespace chromalife {

/// The last step of resolve(). It fills in the defaults, with a size that holds the patterns, and gives each pattern
/// its place. Throws an InputError if the start does not suit the world.
[[nodiscard]] ResolvedScene place_start(LoadedRequest loaded, const SettingsBuilder& merged);

} // namespace chromalife
