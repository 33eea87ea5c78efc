#version 430
// DEPTH generations of a 2D rule of radius 1, with one trip to memory.
//
// An invocation streams a strip of rows, two at a time, through a pipeline that has a stage for each generation and
// lives in registers. Each stage runs one row behind the stage before, so the strip starts DEPTH rows early and ends
// DEPTH rows late. Nothing is shared between invocations.
//
// EACH_STAGE(DO) repeats DO(stage), since no compiler can be relied on to unroll a loop this long.
// FILLS_RING: store the live cells of every generation, for the trails. Otherwise only the last goes to memory.

#include "invocation.glsl"
#include "cells.glsl"
#include "flat_rows.glsl"
#include "flat_states.glsl"
#include "border.glsl"
#ifdef CIRCUIT
#include "flat_table.glsl"
#else
#include "flat_counting.glsl"
#endif

// A band and its neighbors.
layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 1) uniform usampler2DArray ring_before;
layout(binding = 2) uniform usampler2DArray ring_after;
layout(binding = 3) uniform usampler2DArray ages;
layout(binding = 4) uniform usampler2DArray ages_before;
layout(binding = 5) uniform usampler2DArray ages_after;
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray next_ring;
layout(binding = 4, rgba32ui) writeonly uniform uimage2DArray next_ages;

uniform int strip;
uniform int ring_layers;
// These are layers of the first channel: its present generation, the first that is stored, and its first ages.
uniform int present_layer;
uniform int next_layer;
uniform int first_age_layer;

// The rows that an invocation writes. Its channel counts from the first of the dispatch.
struct Strip {
    int channel;
    int first;
    int end;
};

int age_layer(Strip own, int plane) {
    return first_age_layer + own.channel * (PLANES - 1) + plane - 1;
}

States within_edges(Column column, int y, States states) {
    states.planes[0] = within_edges(column, y, states.planes[0]);
#ifdef CIRCUIT // Only a table looks at the ages of a neighbor.
#define CLEAR(plane) states.planes[plane] = within_edges(column, y, states.planes[plane]);
    EACH_AGE_PLANE(CLEAR)
#endif
    return states;
}

#ifdef BORDER
void add_border(inout Row row, GroupBorder outside) {
    row = Row(row.cells | outside.cells, row.halo | outside.west & ~east_half | outside.east & east_half);
}
#endif

States take_states(Column column, Strip own, int y, inout int cursor) {
    States states;
    states.planes[0] = row_at(ring, ring_before, ring_after, present_layer + own.channel, column, cursor);
#define LOAD(plane) states.planes[plane] = row_at(ages, ages_before, ages_after, age_layer(own, plane), column, cursor);
    EACH_AGE_PLANE(LOAD)
    cursor = below(cursor);
    states = within_edges(column, y, states);
#ifdef BORDER // It reaches one cell out, so DEPTH is 1.
#define ADD_BORDER(plane) add_border(states.planes[plane], border_of_group(own.channel, plane, column.group, first_row + y));
    ADD_BORDER(0)
#ifdef CIRCUIT
    EACH_AGE_PLANE(ADD_BORDER)
#endif
#endif
    return states;
}

void store(Column column, Strip own, int stage, int y, States states) {
#ifdef FILLS_RING
    int layer = next_layer + 3 * stage;
    layer -= layer >= ring_layers ? ring_layers : 0;
#else
    int layer = next_layer;
    if (stage < DEPTH - 1) {
        return;
    }
#endif
    if (uint(y - own.first) < uint(own.end - own.first)) {
        ivec2 at = ivec2(column.group, y);
        imageStore(next_ring, ivec3(at, layer + own.channel), within_width(column, states.planes[0].cells));
        if (stage == DEPTH - 1) {
#define STORE(plane) imageStore(next_ages, ivec3(at, age_layer(own, plane)), within_width(column, states.planes[plane].cells));
            EACH_AGE_PLANE(STORE)
        }
    }
}

void run_stage(Column column, Strip own, int number, int y, inout Stage stage, inout States upper, inout States lower) {
    advance(stage, upper, lower);
    upper = within_edges(column, y - 1, upper);
    lower = within_edges(column, y, lower);
    store(column, own, number, y - 1, upper);
    store(column, own, number, y, lower);
}

#define DECLARE(number) Stage stage_##number = empty_stage();
#define RUN(number) run_stage(column, own, number, y - number, stage_##number, upper, lower);

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    Strip own = Strip(id.z, id.y * strip, min((id.y + 1) * strip, rows));
    Column column = find_column(id.x);
    int cursor = cursor_at(own.first - DEPTH);
    EACH_STAGE(DECLARE)
    for (int y = own.first - DEPTH; y < own.end + DEPTH; y += 2) {
        States upper = take_states(column, own, y, cursor);
        States lower = take_states(column, own, y + 1, cursor);
        EACH_STAGE(RUN)
    }
}
