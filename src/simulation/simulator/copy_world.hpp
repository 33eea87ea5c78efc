#pragma once

#include "engine/engine.hpp"

namespace chromalife {

/// Whether both are on the device and store their worlds in the same way, so that nothing need leave it for a copy.
[[nodiscard]] bool are_alike_on_device(Engine& one, Engine& other);

/// Copies the generation, cells and trails into another engine of the same size.
/// States that its rules lack become dead, and trails that are new start as a pattern's do.
void copy_world(Engine& from, Engine& to);

} // namespace chromalife
