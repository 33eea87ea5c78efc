#version 430
// Brings a tile's trails up to date: reads each once, applies the pending generations in registers, writes it once.
// The additions are the model's, in the model's order, so the result is exact.
//
// A trail texel holds four cells, so a group spans 32 of them. Four neighboring invocations share a group and take
// every fourth texel, which keeps their loads and stores contiguous.
//
// FRESH: start from zero instead of from the old trails.   TRANSITION: only births and deaths count.
// REDUCE: also sum the color bytes of each 4x4 block, for views that are zoomed out.

#include "invocation.glsl"

layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 1) uniform sampler2DArray old_trails;
layout(binding = 0, rgba32f) writeonly uniform image2DArray new_trails;
layout(binding = 1, rgba32ui) writeonly uniform uimage2DArray reduced;

uniform int first_group;
uniform int rows;
// The slot that the trails are up to date with.
uniform int oldest_slot;
uniform int slots;
// Watching a world folds one generation at a time, which is worth a variant without the loop.
#ifdef SINGLE
const int generations = 1;
#else
uniform int generations;
#endif
uniform float v1;
uniform float v0;

// The four cells of the invocation's texel `i`, in a group that is shifted to its quarter.
bvec4 cells_of_texel(uvec4 group, int i) {
    return notEqual(uvec4(group[i / 2]) & (uvec4(1u, 2u, 4u, 8u) << (16 * (i % 2))), uvec4(0u));
}

void fold_row(int group, int quarter, int row, int channel, out vec4 trails[8]) {
    for (int i = 0; i < 8; ++i) {
#ifdef FRESH
        trails[i] = vec4(0.0);
#else
        trails[i] = texelFetch(old_trails, ivec3(32 * group + 4 * i + quarter, row, channel), 0);
#endif
    }
    int slot = oldest_slot;
#ifdef TRANSITION
    uvec4 previous = texelFetch(ring, ivec3(first_group + group, row, 3 * slot + channel), 0) >> (4 * quarter);
#endif
    for (int generation = 0; generation < generations; ++generation) {
        slot = slot + 1 == slots ? 0 : slot + 1;
        uvec4 alive = texelFetch(ring, ivec3(first_group + group, row, 3 * slot + channel), 0) >> (4 * quarter);
        for (int i = 0; i < 8; ++i) {
            vec4 change = mix(vec4(-v0), vec4(v1), cells_of_texel(alive, i));
#ifdef TRANSITION
            change = mix(vec4(0.0), change, cells_of_texel(alive ^ previous, i));
#endif
            precise vec4 sum = trails[i] + change;
            trails[i] = clamp(sum, 0.0, 1.0);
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
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    vec4 trails[8];
#ifdef REDUCE
    // Sixteen bits for each of the invocation's eight blocks.
    uvec4 sums = uvec4(0u);
    for (int line = 0; line < 4; ++line) {
        // Past the tile's end it folds the last row again, and counts it as black.
        int row = 4 * id.y + line;
        fold_row(id.x >> 2, id.x & 3, min(row, rows - 1), id.z, trails);
        float scale = row < rows ? 255.0 : 0.0;
        for (int i = 0; i < 8; ++i) {
            precise vec4 scaled = trails[i] * scale;
            ivec4 bytes = ivec4(scaled);
            sums[i / 2] += uint(bytes.x + bytes.y + bytes.z + bytes.w) << (16 * (i % 2));
        }
    }
    imageStore(reduced, id, sums);
#else
    fold_row(id.x >> 2, id.x & 3, id.y, id.z, trails);
#endif
}
