#include "engine/cells/hashlife/editing.hpp"

namespace chromalife::hashlife {
namespace {

Id rewritten(NodeStore& store, const Placed& square, const Box& box, std::span<const std::uint8_t> states) {
    const Box shared = intersection(square.box(), box);
    if (shared.empty()) {
        return square.id;
    }
    if (square.level > leaf_level) {
        Parts parts{};
        for (int quarter = 0; quarter < 4; ++quarter) {
            parts[quarter] = rewritten(store, square.quarter(store, quarter), box, states);
        }
        return store.join(parts);
    }
    LeafBuffer buffer{};
    const std::span leaf(buffer.begin(), std::ranges::copy(store.leaf(square.id), buffer.begin()).out);
    for_each_row(shared, [&](Point first) {
        set_states(leaf, store.rule().code, static_cast<int>(first.x - square.corner.x),
                   static_cast<int>(first.y - square.corner.y),
                   states.subspan(box.offset_of(first), shared.size.width));
    });
    return store.leaf_of(buffer);
}

} // namespace

Root with_box(NodeStore& store, Root root, const Box& box, std::span<const std::uint8_t> states) {
    if (box.empty()) {
        return root;
    }
    const auto covers_box = [&] { return intersection(root.placed().box(), box) == box; };
    while (!covers_box() && root.level < highest_root_level) {
        root = widened(store, root);
    }
    if (!covers_box()) {
        for_each_cell(box, [&](Point cell) {
            if (states[box.offset_of(cell)] != 0 && !root.placed().box().contains(cell)) {
                pass_the_last_coordinate();
            }
        });
    }
    return tightened(store, {rewritten(store, root.placed(), box, states), root.level});
}

} // namespace chromalife::hashlife
