#pragma once

#include "engine/engine.hpp"

namespace chromalife::render {

/// Takes the colors of a box's cells a share of the way to where all live cells are full and no trail is over a third.
void highlight_live_cells(Engine& engine, const Box& box, double share, std::span<Color> colors);

} // namespace chromalife::render
