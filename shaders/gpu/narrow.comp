#version 430
// Folds generations into the least and the most that each of a tile's trails can be, to prove that they meet.
//
// A trail's bounds take 16 bits, so a texel holds those of two trail texels. The low byte b stands for a lower bound of
// b / 256, and the high one for an upper bound of (b + 1) / 256. Bounds that have met are kept crossed.

#include "invocation.glsl"
#include "trails.glsl"

layout(binding = 0, rgba32ui) uniform uimage2DArray bounds;
layout(binding = 0, std430) buffer Verdict {
    uint any_apart;
};

uniform int generations;
// If not 0, the bounds start from 0 and 1.
uniform int is_first;

const uint widest = 0xff00u;
const uint met = 0x00ffu;
const uint both_halves = 0x10001u;

ivec3 texel_of(ivec3 id, int i) {
    return ivec3(16 * (id.x >> 2) + 4 * i + (id.x & 3), id.yz);
}

uvec4 rounded_outward(vec4 lower, vec4 upper) {
    uvec4 apart = uvec4(lessThan(lower, upper));
    uvec4 pair = uvec4(lower * 256.0) | (uvec4(ceil(upper * 256.0)) - 1u) << 8;
    return apart * pair + (1u - apart) * met;
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    id.z = channels[id.z];
    uvec4 kept[4];
    bool have_met = true;
    for (int i = 0; i < 4; ++i) {
        kept[i] = uvec4(widest * both_halves);
        if (is_first == 0) {
            kept[i] = imageLoad(bounds, texel_of(id, i));
        }
        have_met = have_met && kept[i] == uvec4(met * both_halves);
    }
    if (have_met) {
        return;
    }

    vec4 lower[8];
    vec4 upper[8];
    for (int i = 0; i < 8; ++i) {
        uvec4 pair = kept[i / 2] >> (16 * (i % 2));
        lower[i] = vec4(pair & 0xffu) * (1.0 / 256.0);
        upper[i] = vec4((pair >> 8 & 0xffu) + 1u) * (1.0 / 256.0);
    }
    int slot = oldest_slot;
    for (int generation = 0; generation < generations; ++generation) {
        slot = slot_after(slot);
        uvec4 alive = cells_of_quarter(id.x >> 2, id.x & 3, id.y, slot, id.z);
        for (int i = 0; i < 8; ++i) {
            vec4 change = change_by_state(alive, i);
            lower[i] = changed(lower[i], change);
            upper[i] = changed(upper[i], change);
        }
    }

    have_met = true;
    for (int i = 0; i < 4; ++i) {
        uvec4 texel = rounded_outward(lower[2 * i], upper[2 * i]) | rounded_outward(lower[2 * i + 1], upper[2 * i + 1]) << 16;
        imageStore(bounds, texel_of(id, i), texel);
        have_met = have_met && texel == uvec4(met * both_halves);
    }
    if (!have_met) {
        any_apart = 1u;
    }
}
