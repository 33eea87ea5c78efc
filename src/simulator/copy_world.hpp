#pragma once

#include "engine/engine.hpp"

namespace chromalife {

/// Copies the generation, cells and trails into another engine of the same size.
/// States that its rules lack become dead, and trails that are new start as a pattern's do.
void copy_world(Engine& from, Engine& to);

} // namespace chromalife
