#include "engine/cells/hashlife/root.hpp"

#include "engine/engine.hpp"

#include <fmt/format.h>

namespace chromalife::hashlife {
namespace {

bool has_empty_rim(const NodeStore& store, Id id) {
    for (int quarter = 0; quarter < 4; ++quarter) {
        Parts parts = store.node(store.node(id).parts[quarter]).parts;
        parts[3 - quarter] = empty;
        if (parts != Parts{}) {
            return false;
        }
    }
    return true;
}

} // namespace

Root widened(NodeStore& store, Root root) {
    std::array<Parts, 4> quarters{};
    for (int quarter = 0; quarter < 4; ++quarter) {
        quarters[quarter][3 - quarter] = store.node(root.id).parts[quarter];
    }
    return {store.join(store.join_all(quarters)), root.level + 1};
}

Root tightened(NodeStore& store, Root root) {
    while (root.level > lowest_node_level && has_empty_rim(store, root.id)) {
        root = {store.join(inner_parts(store, store.node(root.id).parts)), root.level - 1};
    }
    if (root.level > highest_root_level) {
        pass_the_last_coordinate();
    }
    return root;
}

void pass_the_last_coordinate() {
    throw Outgrown(fmt::format("the pattern has outgrown the plane, which ends 2^{} cells from its middle",
                               highest_root_level - 1));
}

} // namespace chromalife::hashlife
