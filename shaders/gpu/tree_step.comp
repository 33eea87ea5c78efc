#version 430
// One generation of a rule tree that is too large for flat_step.comp, 128 cells at a time. A state lies across PLANES
// bit planes: the live cells, and then the ages.
//
// A tree comes as CIRCUIT, straight-line code that sets `next` from `bits`. One that is too large for that is walked for
// each cell that is near another, from ROOT, through the offsets of EACH_INPUT. With MARKS, a state is its own bits.

#include "invocation.glsl"
#include "cells.glsl"
#include "columns.glsl"
#include "border.glsl"

// A band and its neighbors. A world of one band is its own neighbor.
layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 1) uniform usampler2DArray ring_before;
layout(binding = 2) uniform usampler2DArray ring_after;
layout(binding = 3) uniform usampler2DArray ages;
layout(binding = 4) uniform usampler2DArray ages_before;
layout(binding = 5) uniform usampler2DArray ages_after;
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray next_ring;
layout(binding = 4, rgba32ui) writeonly uniform uimage2DArray next_ages;

uniform int present_layer;
uniform int next_layer;
uniform int first_age_layer;
uniform int first_row;
uniform int rows_before;
// All ones where there is a neighbor, and zero at a dead edge: along x, before the band and after it.
uniform uint wraps;
uniform uint has_before;
uniform uint has_after;

// For each plane, the nine cells from the bottom right to the top left.
uvec4 bits[9 * PLANES];
uvec4 next[PLANES];

void load_plane(int plane, usampler2DArray band, usampler2DArray before, usampler2DArray after, Column column) {
    Row rows[3];
    if (column.y + 1 < extent.y) {
        rows[0] = load_row(band, column, column.y + 1, ~0u);
    } else {
        rows[0] = load_row(after, column, 0, has_after);
    }
    rows[1] = load_row(band, column, column.y, ~0u);
    if (column.y > 0) {
        rows[2] = load_row(band, column, column.y - 1, ~0u);
    } else {
        rows[2] = load_row(before, column, rows_before - 1, has_before);
    }
    for (int i = 0; i < 3; ++i) {
#ifdef BORDER
        GroupBorder outside = border_of_group(int(gl_WorkGroupID.z), plane, column.group, first_row + column.y + 1 - i);
        rows[i].west |= outside.cells << 1 | uvec4(outside.west, outside.cells.xyz) >> 31;
        rows[i].cells |= outside.cells;
        rows[i].east |= outside.cells >> 1 | uvec4(outside.cells.yzw, outside.east) << 31;
#endif
        bits[9 * plane + 3 * i] = rows[i].east;
        bits[9 * plane + 3 * i + 1] = rows[i].cells;
        bits[9 * plane + 3 * i + 2] = rows[i].west;
    }
}

#ifndef CIRCUIT
layout(binding = 0, std430) readonly buffer Tree {
    uint nodes[];
};

uvec4 entries_at(uvec4 at) {
    return uvec4(nodes[at.x], nodes[at.y], nodes[at.z], nodes[at.w]);
}

// StateCode, for a cell of each word.
#ifdef MARKS
uvec4 state_of(uvec4 alive, uvec4 age) {
    return 2u * age + alive;
}

uvec4 bits_of(uvec4 state) {
    return state;
}
#else
uvec4 state_of(uvec4 alive, uvec4 age) {
    return age + (min(age, 1u) | alive);
}

uvec4 bits_of(uvec4 state) {
    return 2u * (max(state, 1u) - 1u) + uvec4(equal(state, uvec4(1u)));
}
#endif

// RuleTree::follow, for a cell of each word.
uvec4 look_up(uvec4 node, uint depth, int neighbor, uvec4 x) {
    uvec4 age = uvec4(0u);
#define ADD_DIGIT(plane) age |= (bits[9 * plane + neighbor] >> x & 1u) << (plane - 1);
    EACH_AGE_PLANE(ADD_DIGIT)
    return entries_at(node + entries_at(depth * STATES + state_of(bits[neighbor] >> x & 1u, age)));
}

void walk(uvec4 inside) {
    uvec4 wanted = uvec4(BIRTHS_FROM_NOTHING);
#define GATHER(plane) for (int i = 0; i < 9; ++i) { wanted |= bits[9 * plane + i]; } next[plane] = uvec4(0u);
    GATHER(0)
    EACH_AGE_PLANE(GATHER)
    for (wanted &= inside; wanted != uvec4(0u); wanted &= wanted - 1u) {
        uvec4 x = uvec4(findLSB(wanted) & 31);
        uvec4 state = uvec4(ROOT);
        uint depth = 0u;
#define LOOK_UP(neighbor) state = look_up(state, depth++, neighbor, x);
        EACH_INPUT(LOOK_UP)
        uvec4 digits = bits_of(state * min(wanted, 1u));
#define PUT_DIGIT(plane) next[plane] |= (digits >> plane & 1u) << x;
        PUT_DIGIT(0)
        EACH_AGE_PLANE(PUT_DIGIT)
    }
}
#endif

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    Column column = find_column(id.x, id.y, present_layer + id.z, wraps);
    load_plane(0, ring, ring_before, ring_after, column);
    int first_age = first_age_layer + id.z * (PLANES - 1) - 1;
#define LOAD(plane) column.texture_layer = first_age + plane; load_plane(plane, ages, ages_before, ages_after, column);
    EACH_AGE_PLANE(LOAD)

    uvec4 inside = run_of_cells(0, width - 128 * id.x);
#ifdef CIRCUIT
    CIRCUIT
#else
    walk(inside);
#endif
    imageStore(next_ring, ivec3(id.xy, next_layer + id.z), next[0] & inside);
#define STORE(plane) imageStore(next_ages, ivec3(id.xy, first_age + plane), next[plane] & inside);
    EACH_AGE_PLANE(STORE)
}
