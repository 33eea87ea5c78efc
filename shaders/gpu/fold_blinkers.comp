#version 430
// Brings a tile's sleeping blocks up to date, in place. Their trails have come to rest, so only those of cells that
// blink still change. An invocation takes four rows of a group, and just the texels in which something blinks.
//
// TRANSITION, REDUCE: as in fold.comp.

#include "invocation.glsl"
#include "stamps.glsl"
#include "trails.glsl"

layout(binding = 0, rgba32f) uniform image2DArray trails;
layout(binding = 1, rgba32ui) uniform uimage2DArray reduced;

uniform int rows;
uniform int newest_slot;
// The band's first row in the world.
uniform int first_row;

// A bit for each of a group's 32 texels that has any of these cells.
uint texels_with(uvec4 cells) {
    cells = (cells | cells >> 1 | cells >> 2 | cells >> 3) & 0x11111111u;
    cells = (cells | cells >> 3) & 0x03030303u;
    cells = (cells | cells >> 6) & 0x000f000fu;
    cells = (cells | cells >> 12) & 0xffu;
    return cells.x | cells.y << 8 | cells.z << 16 | cells.w << 24;
}

bvec4 cells_in(uvec4 group, int texel) {
    uvec2 half_group = texel < 16 ? group.xy : group.zw;
    uint word = (texel & 8) == 0 ? half_group.x : half_group.y;
    return notEqual(uvec4(word >> (4 * (texel & 7))) & uvec4(1u, 2u, 4u, 8u), uvec4(0u));
}

vec4 folded(vec4 trail, bvec4 alive, bvec4 blinks) {
    vec4 change = mix(vec4(-v0), vec4(v1), alive);
#ifdef TRANSITION
    change = mix(vec4(0.0), change, blinks);
#endif
#ifdef SINGLE
    return changed(trail, change);
#else
    vec4 next_change = mix(change, mix(vec4(v1), vec4(-v0), alive), blinks);
    for (int slot = oldest_slot; slot != newest_slot; slot = slot_after(slot)) {
        trail = changed(trail, change);
        vec4 last_change = change;
        change = next_change;
        next_change = last_change;
    }
    return trail;
#endif
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    int channel = channels[id.z];
    if (is_awake(stamp_of(ivec3(first_group + id.x, (first_row + 4 * id.y) / block_size.y, channel)))) {
        return;
    }
    uvec4 alive[4];
    uvec4 blinking[4];
    for (int line = 0; line < 4; ++line) {
        int row = min(4 * id.y + line, rows - 1);
        alive[line] = cells_of_quarter(id.x, 0, row, slot_after(oldest_slot), channel);
        blinking[line] = alive[line] ^ cells_of_quarter(id.x, 0, row, oldest_slot, channel);
    }
#ifndef REDUCE
    // One loop for all four rows, since neighboring invocations wait for the longest.
    uvec4 left = uvec4(texels_with(blinking[0]), texels_with(blinking[1]), texels_with(blinking[2]), texels_with(blinking[3]));
    left *= uvec4(lessThan(4 * id.y + ivec4(0, 1, 2, 3), ivec4(rows)));
    while (left != uvec4(0u)) {
        int line = left.x != 0u ? 0 : (left.y != 0u ? 1 : (left.z != 0u ? 2 : 3));
#define OF_LINE(a, b, c, d) (line < 2 ? (line == 0 ? a : b) : (line == 2 ? c : d))
        int texel = findLSB(OF_LINE(left.x, left.y, left.z, left.w));
        left &= left - uvec4(equal(ivec4(line), ivec4(0, 1, 2, 3)));
        ivec3 at = ivec3(32 * id.x + texel, 4 * id.y + line, channel);
        imageStore(trails, at, folded(imageLoad(trails, at), cells_in(OF_LINE(alive[0], alive[1], alive[2], alive[3]), texel),
                                      cells_in(OF_LINE(blinking[0], blinking[1], blinking[2], blinking[3]), texel)));
    }
#else // A sum needs all four rows of a texel.
    for (uint left = texels_with(blinking[0] | blinking[1] | blinking[2] | blinking[3]); left != 0u; left &= left - 1u) {
        int texel = findLSB(left);
        uint sum = 0u;
        for (int line = 0; line < 4; ++line) {
            ivec3 at = ivec3(32 * id.x + texel, 4 * id.y + line, channel);
            if (at.y < rows) {
                vec4 trail = folded(imageLoad(trails, at), cells_in(alive[line], texel), cells_in(blinking[line], texel));
                imageStore(trails, at, trail);
                sum += sum_of_bytes(trail);
            }
        }
        ivec3 at = ivec3(4 * id.x + (texel & 3), id.y, channel);
        uvec4 field = uvec4(equal(ivec4(texel >> 3), ivec4(0, 1, 2, 3))) << (4 * (texel & 4));
        imageStore(reduced, at, imageLoad(reduced, at) & ~(field * 0xffffu) | field * sum);
    }
#endif
}
