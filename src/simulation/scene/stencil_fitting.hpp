#pragma once

#include "formats/scene_file.hpp"

namespace chromalife {

/// Fits the pictures into a world. Throws an InputError if it cannot take them, or one could not be stored with it.
[[nodiscard]] Stencils fit_stencils(const io::StencilSources& sources, const World& world);

} // namespace chromalife
