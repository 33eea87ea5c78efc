#pragma once

#include "core/world/cell_tree.hpp"
#include "engine/cells/hashlife/root.hpp"

namespace chromalife::hashlife {

// Both take time in proportion to the distinct squares, and neither collects garbage.

[[nodiscard]] Root root_of(NodeStore& store, const CellTree& tree);
[[nodiscard]] CellTree tree_of(const NodeStore& store, Root root);

} // namespace chromalife::hashlife
