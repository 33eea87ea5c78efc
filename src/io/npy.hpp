#pragma once

#include "engine/streaming.hpp"

/// NumPy arrays of shape (3, H, W) or (3, D, H, W).
namespace chromalife::io {

void write_cells_npy(Engine& engine, const ByteSink& sink);
void write_trails_npy(Engine& engine, const ByteSink& sink);

} // namespace chromalife::io
