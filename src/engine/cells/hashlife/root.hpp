#pragma once

#include "core/base/geometry.hpp"
#include "engine/cells/hashlife/node_store.hpp"

namespace chromalife::hashlife {

inline constexpr int lowest_node_level = leaf_level + 1;
/// A root of this level reaches max_coordinate.
inline constexpr int highest_root_level = std::countr_zero(static_cast<std::uint64_t>(max_coordinate)) + 1;

/// A square in its place.
struct Placed {
    Id id;
    int level;
    Point corner;

    [[nodiscard]] Box box() const { return {corner, {Index{1} << level, Index{1} << level}}; }
    [[nodiscard]] Placed quarter(const NodeStore& store, int which) const {
        const Index half = Index{1} << (level - 1);
        return {store.node(id).parts[which], level - 1, {corner.x + which % 2 * half, corner.y + which / 2 * half}};
    }
};

/// The node that holds all cells. It lies around the origin as a CellTree's root does.
struct Root {
    Id id = empty;
    int level = lowest_node_level;

    [[nodiscard]] Placed placed() const {
        const Index half = Index{1} << (level - 1);
        return {id, level, {-half, 1 - half}};
    }
    bool operator==(const Root&) const = default;
};

/// The quarters of the middle of four nodes.
[[nodiscard]] inline Parts inner_parts(const NodeStore& store, const Parts& nodes) {
    return {store.node(nodes[0]).parts[3], store.node(nodes[1]).parts[2], store.node(nodes[2]).parts[1],
            store.node(nodes[3]).parts[0]};
}

/// The same cells in a root twice as wide.
[[nodiscard]] Root widened(NodeStore& store, Root root);
/// The same cells in the smallest root, so that equal cells have equal roots. Throws Outgrown if it is too large.
[[nodiscard]] Root tightened(NodeStore& store, Root root);

[[noreturn]] void pass_the_last_coordinate();

} // namespace chromalife::hashlife
