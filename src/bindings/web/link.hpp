#pragma once

#include "bindings/web/json.hpp"
#include "simulation/simulator/simulator.hpp"

namespace chromalife::web {

/// As a drawing has that was just opened, and is still being replayed.
[[nodiscard]] bool has_strokes_to_come(const Simulator& simulator);

/// The world as it is to be passed on: from its start, or if it was painted, from its last edit. It shows as much in
/// any frame as it does in `frame`.
[[nodiscard]] Scene scene_to_share(const Simulator& simulator, Frame frame);

/// Pairs of a key and a text that open the scene, as few as will do. Nothing if it takes more than short settings.
[[nodiscard]] std::optional<Json> as_options(const Scene& scene, const std::string& preset);

} // namespace chromalife::web
