#version 430
// Brings a tile's trails up to date: reads each once, applies the pending generations in registers, writes it once.
// The additions are the model's, in the model's order, so the result is exact.
//
// FRESH: start from zero instead of from the old trails.   TRANSITION: only births and deaths count.
// REDUCE: also sum the color bytes of each 4x4 block, for views that are zoomed out.
// LISTED: only the blocks that are awake, a work group each. The others stay where they are, so this works in place.

#ifdef LISTED
#ifdef REDUCE
layout(local_size_x = 32) in;
#else
layout(local_size_x = 128) in;
#endif
#include "block_list.glsl"
layout(binding = 0, rgba32f) uniform image2DArray new_trails;
#else
#include "invocation.glsl"
layout(binding = 1) uniform sampler2DArray old_trails;
layout(binding = 0, rgba32f) writeonly uniform image2DArray new_trails;
#endif
#include "trails.glsl"

layout(binding = 1, rgba32ui) writeonly uniform uimage2DArray reduced;

uniform int rows;
uniform int newest_slot;

void fold_row(int group, int quarter, int row, int channel, out vec4 trails[8]) {
    for (int i = 0; i < 8; ++i) {
#ifdef FRESH
        trails[i] = vec4(0.0);
#elif defined(LISTED)
        trails[i] = imageLoad(new_trails, ivec3(32 * group + 4 * i + quarter, row, channel));
#else
        trails[i] = texelFetch(old_trails, ivec3(32 * group + 4 * i + quarter, row, channel), 0);
#endif
    }
    int slot = oldest_slot;
#ifdef TRANSITION
    uvec4 previous = cells_of_quarter(group, quarter, row, slot, channel);
#endif
#ifdef SINGLE
    // Watching a world folds one generation at a time, which is worth a variant without the loop.
    {
#else
    // It ends at a slot and not at a count. Mesa 22.3's zink compiles a count into the shader, and gives wrong trails
    // once it has done so for many different ones.
    while (slot != newest_slot) {
#endif
        slot = slot_after(slot);
        uvec4 alive = cells_of_quarter(group, quarter, row, slot, channel);
        for (int i = 0; i < 8; ++i) {
            vec4 change = change_by_state(alive, i);
#ifdef TRANSITION
            change = mix(vec4(0.0), change, cells_of_texel(alive ^ previous, i));
#endif
            trails[i] = changed(trails[i], change);
        }
#ifdef TRANSITION
        previous = alive;
#endif
    }
    for (int i = 0; i < 8; ++i) {
        imageStore(new_trails, ivec3(32 * group + 4 * i + quarter, row, channel), trails[i]);
    }
}

void main() {
#ifdef LISTED
    ivec3 block = listed_block(gl_WorkGroupID.x);
    int lane = int(gl_LocalInvocationID.x);
    int lanes_down = int(gl_WorkGroupSize.x) / 4;
    ivec3 id = ivec3(4 * (block.x - first_group) + lane % 4, block.y * lanes_down + lane / 4, block.z);
    if (id.y * (32 / lanes_down) >= rows) {
        return;
    }
#else
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    id.z = channels[id.z];
#endif
    vec4 trails[8];
#ifdef REDUCE
    // Sixteen bits for each of the invocation's eight blocks.
    uvec4 sums = uvec4(0u);
    for (int line = 0; line < 4; ++line) {
        int row = 4 * id.y + line;
        if (row < rows) {
            fold_row(id.x >> 2, id.x & 3, row, id.z, trails);
            for (int i = 0; i < 8; ++i) {
                sums[i / 2] += sum_of_bytes(trails[i]) << (16 * (i % 2));
            }
        }
    }
    imageStore(reduced, id, sums);
#else
    fold_row(id.x >> 2, id.x & 3, id.y, id.z, trails);
#endif
}
