#version 430
// Writes one band's part of the image that a view of the states draws from: a texel for each block of `factor` cells a
// side, with its rounded mean color. It gives what read_state_colors gives.

#include "invocation.glsl"
#include "ages.glsl"

layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 0, rgba8) writeonly uniform image2DArray image;
// StateInks::of_states, an ink in each word.
layout(binding = 0, std430) readonly buffer Inks {
    uint inks[];
};

// 1 for each channel whose states are their own bits, as in StateCode.
uniform uvec3 has_marks;
uniform int present_layer;
uniform int factor;
// The cells to gather, counted from the band's first, and the row of the image that the first block goes to.
uniform ivec2 first_cell;
uniform ivec2 end_cell;
uniform int first_row;

// One word of cells in each channel, and of each plane of their ages.
uvec3 live;
uvec3 age_planes[8];

uint plane_of(ivec2 group, int word, int channel, int plane) {
    int layer = first_age_layer[channel] + plane;
    return layer < end_age_layer[channel] ? imageLoad(ages, ivec3(group, layer))[word] : 0u;
}

// These two have no loops, which llvmpipe would end early in the largest blocks.
#define LOAD(i) age_planes[i] = uvec3(plane_of(group, word, 0, i), plane_of(group, word, 1, i), plane_of(group, word, 2, i))
void load_word(ivec2 group, int word) {
    ivec3 at = ivec3(group, present_layer);
    live = uvec3(texelFetch(ring, at, 0)[word], texelFetch(ring, at + ivec3(0, 0, 1), 0)[word],
                 texelFetch(ring, at + ivec3(0, 0, 2), 0)[word]);
    LOAD(0); LOAD(1); LOAD(2); LOAD(3); LOAD(4); LOAD(5); LOAD(6); LOAD(7);
}

#define DIGIT(i) ((age_planes[i] >> bit & 1u) << i)
uvec3 states_at(uint bit) {
    uvec3 age = DIGIT(0) | DIGIT(1) | DIGIT(2) | DIGIT(3) | DIGIT(4) | DIGIT(5) | DIGIT(6) | DIGIT(7);
    return (live >> bit & 1u) + age + max(min(age, 1u), age * has_marks);
}

uvec4 ink_of(uint channel, uint state) {
    return uvec4(inks[256u * channel + state]) >> uvec4(0u, 8u, 16u, 24u) & 255u;
}

#include "state_inks.glsl"

void main() {
    ivec3 block;
    if (!find_invocation(block)) {
        return;
    }
    ivec2 first = first_cell + block.xy * factor;
    ivec2 end = min(first + factor, end_cell);
    uvec3 sums = uvec3(0u);
    for (int y = first.y; y < end.y; ++y) {
        // Factors are powers of two, so a block lies within one word or starts at the first cell of one.
        for (int start = first.x; start < end.x; start += 32) {
            load_word(ivec2(start >> 7, y), (start >> 5) & 3);
            for (int x = start; x < min(start + 32, end.x); ++x) {
                sums += color_of(states_at(uint(x & 31)));
            }
        }
    }
    uint cells = uint((end.x - first.x) * (end.y - first.y));
    imageStore(image, ivec3(block.x, first_row + block.y, 0), vec4((sums + cells / 2u) / cells, 0u) / 255.0);
}
