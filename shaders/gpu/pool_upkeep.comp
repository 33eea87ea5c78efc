#version 430
// All that is done to the plane's blocks but stepping them, with an invocation for each.
//
// CLEAR empties the table, LOAD adds the blocks that the host has sent, SURVEY lists those that are awake, and COLLECT
// lines up those that have any cells, for the host to fetch.

#include "invocation.glsl"
#include "block_list.glsl"
#include "pool.glsl"

// Of the blocks on their way, in their order.
layout(binding = 5, std430) buffer Cargo {
    uint cargo_keys[];
};

uniform int planes;
uniform int present_layer;
uniform int latest_asleep;

void copy_block(int from, int from_layer, int to, int to_layer) {
    for (int row = 0; row < 32 * planes; ++row) {
        imageStore(pool, texel_of(to, row % 32, to_layer + row / 32), imageLoad(pool, texel_of(from, row % 32, from_layer + row / 32)));
    }
}

bool has_cells(int place) {
    uvec4 cells = uvec4(0u);
    for (int row = 0; row < 32 * planes; ++row) {
        cells |= imageLoad(pool, texel_of(place, row % 32, present_layer + row / 32));
    }
    return cells != uvec4(0u);
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    int cargo_layer = 2 * planes;
#if defined(CLEAR)
    keys[id.x] = 0u;
    stamps[id.x] = 0;
    for (int row = 0; row < 32 * cargo_layer; ++row) {
        imageStore(pool, texel_of(id.x, row % 32, row / 32), uvec4(0u));
    }
#elif defined(LOAD)
    copy_block(id.x, cargo_layer, find_or_add(cargo_keys[id.x]), present_layer);
    stamp_around(cargo_keys[id.x], ivec4(0, 0, 127, 31));
#elif defined(SURVEY)
    if (stamps[id.x] > max(latest_asleep, 0)) {
        add_entry(0, uint(id.x));
    }
#elif defined(COLLECT)
    if (keys[id.x] != 0u && has_cells(id.x)) {
        int turn = int(atomicAdd(blocks_collected, 1u));
        cargo_keys[turn] = keys[id.x];
        copy_block(id.x, present_layer, turn, cargo_layer);
    }
#endif
}
