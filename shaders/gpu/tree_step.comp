#version 430
// One generation of a rule tree that is too large for flat_step.comp, 128 cells at a time. A state lies across PLANES
// bit planes: the live cells, and then the ages.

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

uvec4 bits[9 * PLANES];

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
#endif

#include "tree_rules.glsl"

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
    judge_by_tree(inside);
    imageStore(next_ring, ivec3(id.xy, next_layer + id.z), next[0] & inside);
#define STORE(plane) imageStore(next_ages, ivec3(id.xy, first_age + plane), next[plane] & inside);
    EACH_AGE_PLANE(STORE)
}
