#pragma once

#include "core/settings/settings_builder.hpp"
#include "simulation/scene/load.hpp"

namespace chromalife {

/// Puts patterns on the plane if they could run there, and nobody has said what grid they are to run on.
void choose_plane(const LoadedRequest& loaded, SettingsBuilder& merged);

/// Whether the world is a torus only because it starts from arrays, which have a size.
[[nodiscard]] bool is_torus_of_arrays(const LoadedRequest& loaded, const SettingsBuilder& merged);

} // namespace chromalife
