#pragma once

#include "engine/plane/sparse_cells.hpp"

namespace chromalife::hashlife {

/// Whether Gosper's HashLife can run a rule: it is 2D, of radius 1, and empty space stays empty under it.
[[nodiscard]] bool can_run(const Rule& rule);

/// Empty cells on the infinite plane, under a rule that it can run. All cells that stem from them share one store,
/// which grows up to `most_bytes`, so cloning and comparing them is free.
[[nodiscard]] std::unique_ptr<plane::SparseCells> make_cells(const Rule& rule, std::int64_t most_bytes);

} // namespace chromalife::hashlife
