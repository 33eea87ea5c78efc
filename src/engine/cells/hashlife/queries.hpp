#pragma once

#include "core/world/soup.hpp"
#include "engine/cells/hashlife/root.hpp"

/// The queries of plane::SparseCells, which says what they mean. None takes time in proportion to the cells' area.
namespace chromalife::hashlife {

[[nodiscard]] std::int64_t population_of(NodeStore& store, Root root);
[[nodiscard]] Box bounds_of(const NodeStore& store, Root root);
[[nodiscard]] bool any_cell_in(const NodeStore& store, Root root, const Box& box);
void mark_occupied_blocks(const NodeStore& store, Root root, int level, const Box& blocks,
                          std::span<std::uint8_t> marks);
void copy_plane(const NodeStore& store, Root root, int plane, const Box& area, std::span<CellGroup> groups);

} // namespace chromalife::hashlife
