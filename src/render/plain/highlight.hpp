#pragma once

#include "engine/engine.hpp"

namespace chromalife::render {

/// A share from 0 to 1, in the 256ths that a highlight is applied in.
[[nodiscard]] int highlight_strength(double share);

/// Takes the colors of a box's cells so many 256ths of the way to where all live cells are full and no trail is over a
/// third.
void highlight_live_cells(Engine& engine, const Box& box, int strength, std::span<Color> colors);

} // namespace chromalife::render
