#pragma once

#include "simulation/scene/load.hpp"

namespace chromalife {

/// The second step of resolve(). It gathers the settings from these sources, each overriding the ones before it:
/// an image's size, the scene's patterns, the scene, the user's patterns, and the user's settings.
[[nodiscard]] SettingsBuilder merge_settings(const LoadedRequest& loaded);

} // namespace chromalife
