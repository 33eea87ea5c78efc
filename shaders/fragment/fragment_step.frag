#version 330
// One generation of a rule of radius 1 in one channel. A fragment is a group, as in cells.glsl, and a layer a plane.
// TWISTED: what lies beyond an edge has to be gathered cell by cell.

#include "adder.glsl"
#include "aging.glsl"
#include "cells.glsl"
#include "fragment_planes.glsl"
#include "program_bytes.glsl"
#include "topology.glsl"

uniform usampler2DArray present;
// All ones where the edges wrap.
uniform uint wraps;

struct Row {
    uvec4 west;
    uvec4 cells;
    uvec4 east;
};

uvec4 group_at(int x, int y, int plane) {
    return texelFetch(present, ivec3(x >> 7, y, plane), 0);
}

uint cell_in(uvec4 group, int x) {
    return word_in(group, x >> 5) >> (x & 31) & 1u;
}

#ifdef TWISTED
uint seen_at(int x, int y, int plane) {
    ivec2 cell = cell_at(ivec2(x, y));
    return cell_in(group_at(cell.x, cell.y, plane), cell.x);
}
#endif

// The cells from `first` up to `end`, and their neighbors. The row may lie just outside the world.
Row load_row(int first, int end, int y, int plane) {
#ifdef TWISTED
    uvec4 cells = group_at(first, clamp(y, 0, world_size.y - 1), plane);
    if (y < 0 || y == world_size.y) {
        cells = none;
        for (int x = first; x < end; ++x) {
            cells |= run_of_cells(x - first, x - first + 1) * seen_at(x, y, plane);
        }
    }
    uint west = seen_at(first - 1, y, plane);
    uint east = seen_at(end, y, plane);
#else
    int row = y < 0 ? world_size.y - 1 : (y == world_size.y ? 0 : y);
    uint exists = row == y ? ~0u : wraps;
    int west_x = (first > 0 ? first : world_size.x) - 1;
    uvec4 cells = group_at(first, row, plane) & exists;
    uint west = cell_in(group_at(west_x, row, plane), west_x) & exists & (first > 0 ? 1u : wraps);
    uint east = group_at(end < world_size.x ? end : 0, row, plane).x & 1u & exists & (end < world_size.x ? 1u : wraps);
#endif
    uvec4 last_cell = run_of_cells(end - first - 1, end - first);
    return Row(cells << 1 | uvec4(west << 31, cells.xyz) >> 31, cells,
               cells >> 1 | uvec4(cells.yzw, 0u) << 31 | last_cell & 0u - east);
}

#ifdef RULE
#include "flat_rules.glsl"

uvec4 next[PLANES];

Summary summary_of(Row row) {
    return summarize(row.west, row.cells, row.east);
}

void judge(int first, int end, int y) {
    Summary above = summary_of(load_row(first, end, y - 1, 0));
    Summary here = summary_of(load_row(first, end, y, 0));
    Summary below = summary_of(load_row(first, end, y + 1, 0));
    uvec4 favored_here, unused;
    decide(above, here, below, no_summary, favored_here, unused);
    Planes cells;
    cells.bits[0] = here.cells;
#define LOAD_AGE(plane) cells.bits[plane] = group_at(first, y, plane);
    EACH_AGE_PLANE(LOAD_AGE)
    cells = aged(cells, favored_here);
#define KEEP(plane) next[plane] = cells.bits[plane];
    EACH_PLANE(KEEP)
}
#else
#include "fragment_words.glsl"

uniform usampler2DArray nodes;

uvec4 entries_at(uvec4 at) {
    ivec4 index = ivec4(at);
    return uvec4(word_at(nodes, index.x), word_at(nodes, index.y), word_at(nodes, index.z), word_at(nodes, index.w));
}

uvec4 bits[9 * PLANES];
#include "tree_rules.glsl"

void judge(int first, int end, int y) {
    Row row;
#define LOAD_ROW(plane, i) row = load_row(first, end, y + 1 - i, plane); bits[9 * plane + 3 * i] = row.east; bits[9 * plane + 3 * i + 1] = row.cells; bits[9 * plane + 3 * i + 2] = row.west;
#define LOAD_PLANE(plane) LOAD_ROW(plane, 0) LOAD_ROW(plane, 1) LOAD_ROW(plane, 2)
    EACH_PLANE(LOAD_PLANE)
    judge_by_tree(run_of_cells(0, end - first));
}
#endif

void main() {
    int first = 128 * int(gl_FragCoord.x);
    int end = min(first + 128, world_size.x);
    judge(first, end, int(gl_FragCoord.y));
    uvec4 inside = run_of_cells(0, end - first);
#define EMIT(i) outputs[i] = next[FIRST_PLANE + i] & inside;
    EACH_OUTPUT(EMIT)
}
