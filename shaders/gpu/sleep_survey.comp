#version 430
// Lists the blocks that are awake. A region is a tile, or without trails a band, and has a list for each run of channels
// that are stepped together.

#include "invocation.glsl"
#include "block_list.glsl"
#include "stamps.glsl"

// If `counts_restless`, it gets the blocks that have the `stamp` or a later one.
layout(binding = 3, std430) buffer Count {
    uint restless_blocks;
};

// In blocks.
uniform ivec2 region_size;
// For each channel, the first of its run, or -1 if it is not stepped.
uniform ivec3 run_of_channel;
// Whether all blocks have just been woken, so that their own stamps are to be forgotten.
uniform bool starts_over;
uniform bool counts_restless;

void main() {
    ivec3 block;
    if (!find_invocation(block) || run_of_channel[block.z] < 0) {
        return;
    }
    if (starts_over) {
        stamps[stamp_index(block)] = 0;
    }
    int own_stamp = stamp_of(block);
    if (counts_restless && own_stamp >= stamp) {
        atomicAdd(restless_blocks, 1u);
    }
    if (is_awake(own_stamp)) {
        ivec2 region = block.xy / region_size;
        int regions_across = (extent.x + region_size.x - 1) / region_size.x;
        add_to_list(3 * (region.y * regions_across + region.x) + run_of_channel[block.z],
                    ivec3(block.x, block.y % region_size.y, block.z));
    }
}
