#version 430
// Packs the next states of a patch, which are bytes, into the planes of its band. An invocation takes a group.

#include "invocation.glsl"
#include "cells.glsl"
#include "program_bytes.glsl"

layout(binding = 1) uniform usampler2DArray results;
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray next_ring;
layout(binding = 4, rgba32ui) writeonly uniform uimage2DArray next_ages;

// The patch's first group and row in the band, and its width in cells.
uniform ivec2 origin;
uniform int width;
uniform int first_channel;
uniform int next_layer;
uniform int first_age_layer;

uvec4 planes[PLANES];

// The lowest bit of each byte, side by side.
uint bits_of(uvec4 bytes) {
    uvec4 nibbles = (bytes & 0x01010101u) * 0x10204080u >> 28;
    return nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12;
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
#define CLEAR(plane) planes[plane] = uvec4(0u);
    CLEAR(0)
    EACH_AGE_PLANE(CLEAR)
    for (int i = 0; i < 8; ++i) {
        uvec4 states = texelFetch(results, ivec3(8 * id.x + i, id.y, first_channel + id.z), 0);
        uvec4 ages = states - are_set(states);
        // The group moves down by half a word, and the block's cells come in at its top.
#define APPEND(plane, bytes) planes[plane] = planes[plane] >> 16 | uvec4(planes[plane].yzw, bits_of(bytes)) << 16;
        APPEND(0, ~are_set(states ^ 0x01010101u))
#define ADD_DIGITS(plane) APPEND(plane, ages >> (plane - 1))
        EACH_AGE_PLANE(ADD_DIGITS)
    }
    uvec4 inside = run_of_cells(0, width - 128 * id.x);
    imageStore(next_ring, ivec3(origin + id.xy, next_layer + id.z), planes[0] & inside);
#define STORE(plane) imageStore(next_ages, ivec3(origin + id.xy, first_age_layer + id.z * (PLANES - 1) + plane - 1), planes[plane] & inside);
    EACH_AGE_PLANE(STORE)
}
