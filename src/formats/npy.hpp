#pragma once

#include "engine/streaming.hpp"
#include "formats/cell_array.hpp"

/// NumPy arrays of shape (3, H, W) or (3, D, H, W).
namespace chromalife::io {

[[nodiscard]] bool is_npy(std::string_view first_bytes);
/// Takes whole numbers of any type and order, in any of cell_array()'s shapes.
[[nodiscard]] CellArray read_npy(const std::string& name, std::string_view bytes);

void write_cells_npy(Engine& engine, const ByteSink& sink);
void write_trails_npy(Engine& engine, const ByteSink& sink);

} // namespace chromalife::io
