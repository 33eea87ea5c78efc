#pragma once

#include "simulation/scene/load.hpp"

namespace chromalife {

/// Whether the scene has keyframes for its speed that the user's settings do not override.
[[nodiscard]] bool changes_speed(const LoadedRequest& loaded);

/// Gives a script that has its time_zero a clock and the tracks of the view, and fits the view to what they will do.
/// Throws an InputError for a keyframe that cannot apply.
void script_view(const LoadedRequest& loaded, Settings& settings, Script& script);

} // namespace chromalife
