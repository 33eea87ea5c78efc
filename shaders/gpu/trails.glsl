// What the shaders that fold generations into trails have in common.
//
// A trail texel holds four cells, so a group spans 32 of them. Four neighboring invocations share a group and take
// every fourth texel, which keeps their loads and stores contiguous.

#include "trail_sums.glsl"

layout(binding = 0) uniform usampler2DArray ring;

uniform int first_group;
// The channel for each z of a dispatch.
uniform ivec3 channels;
// The slot before the first generation to fold.
uniform int oldest_slot;
uniform int slots;

int slot_after(int slot) {
    return slot + 1 == slots ? 0 : slot + 1;
}

// A group's cells, shifted to one of its quarters.
uvec4 cells_of_quarter(int group, int quarter, int row, int slot, int channel) {
    return texelFetch(ring, ivec3(first_group + group, row, 3 * slot + channel), 0) >> (4 * quarter);
}

// The four cells of the invocation's texel `i`.
bvec4 cells_of_texel(uvec4 quarter, int i) {
    return notEqual(uvec4(quarter[i / 2]) & (uvec4(1u, 2u, 4u, 8u) << (16 * (i % 2))), uvec4(0u));
}

vec4 change_by_state(uvec4 quarter, int i) {
    return mix(vec4(-v0), vec4(v1), cells_of_texel(quarter, i));
}
