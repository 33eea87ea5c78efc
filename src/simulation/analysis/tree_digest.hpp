#pragma once

#include "core/world/cell_tree.hpp"

namespace chromalife::analysis {

/// A hash of a tree's cells as they are seen from `origin`, so it stays the same when both move together. It takes time
/// for each distinct square, however often that occurs.
[[nodiscard]] std::uint64_t tree_digest(const CellTree& tree, Point origin, std::uint64_t seed);

} // namespace chromalife::analysis
