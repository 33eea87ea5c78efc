#version 430
// Fills one channel of a band with its soup. It mirrors SoupRecipe in src/core/world/soup.cpp.

#include "invocation.glsl"
#include "cells.glsl"
#include "ages.glsl"

layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray ring;

uniform int present_layer;
uniform int channel;
uniform int first_row;
uniform int height;
uniform uvec2 seed;
uniform ivec3 offset;
uniform ivec3 box_first;
uniform ivec3 box_end;
uniform int patch_side;
uniform uint lowest;
uniform uint spread;

const uint cell_stream = 0u;
const uint patch_stream = 1u << 24;

// Philox4x32-10.
uvec4 draw(uint stream, ivec3 place, uint digit) {
    uvec4 counter = uvec4(place, stream | (uint(channel) << 8) | digit);
    uvec2 key = seed;
    for (int i = 0; i < 10; ++i) {
        uvec2 high, low;
        umulExtended(uvec2(0xD2511F53u, 0xCD9E8D57u), counter.xz, high, low);
        counter = uvec4(high.y ^ counter.y ^ key.x, low.y, high.x ^ counter.w ^ key.y, low.x);
        key += uvec2(0x9E3779B9u, 0xBB67AE85u);
    }
    return counter;
}

uvec4 drawn_below(ivec3 group, uvec4 open, uint chance) {
    if (chance >> 31 != 0u) {
        return open;
    }
    uvec4 alive = uvec4(0u);
    uint digit = 0u;
    for (uint rest = chance << 1; rest != 0u && open != uvec4(0u); rest <<= 1) {
        uvec4 random = draw(cell_stream, group, digit++);
        uint limit = 0u - (rest >> 31);
        alive |= open & limit & ~random;
        open &= ~(limit ^ random);
    }
    return alive;
}

uint chance_at(ivec3 cell) {
    if (patch_side == 0) {
        return lowest;
    }
    uvec4 random = draw(patch_stream, cell / patch_side, 0u);
    uint share, fraction;
    umulExtended(spread, random.y, share, fraction);
    return (random.x & 1u) == 0u ? 0u : lowest + share;
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    ivec3 group = ivec3(id.x, (first_row + id.y) % height, (first_row + id.y) / height) + offset;
    bool in_box = all(greaterThanEqual(group.yz, box_first.yz)) && all(lessThan(group.yz, box_end.yz));
    int start = 128 * id.x;
    int end = in_box ? min(start + 128, box_end.x) : 0;

    uvec4 alive = uvec4(0u);
    for (int x = max(start, box_first.x); x < end;) {
        int run_end = patch_side == 0 ? end : min(end, (x / patch_side + 1) * patch_side);
        alive |= drawn_below(group, run_of_cells(x - start, run_end - start), chance_at(ivec3(x, group.yz)));
        x = run_end;
    }
    imageStore(ring, ivec3(id.xy, present_layer + channel), alive);
    for (int layer = first_age_layer[channel]; layer < end_age_layer[channel]; ++layer) {
        imageStore(ages, ivec3(id.xy, layer), uvec4(0u));
    }
}
