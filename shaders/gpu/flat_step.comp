#version 430
// Runs flat_pipeline.glsl over a band: over all of it in strips, or over the blocks that are LISTED as awake.
//
// FILLS_RING: store the live cells of every generation, for the trails. Otherwise only the last goes to memory.

#ifdef LISTED
layout(local_size_x = 128) in;
#include "block_list.glsl"
#include "stamps.glsl"
#include "tally.glsl"
#else
#include "invocation.glsl"
#endif
#include "cells.glsl"
#include "flat_states.glsl"
#include "flat_rows.glsl"
#include "border.glsl"

// A band and its neighbors.
layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 1) uniform usampler2DArray ring_before;
layout(binding = 2) uniform usampler2DArray ring_after;
layout(binding = 3) uniform usampler2DArray ages;
layout(binding = 4) uniform usampler2DArray ages_before;
layout(binding = 5) uniform usampler2DArray ages_after;
#if defined(LISTED) && DEPTH == 1
#define ACCESS
#else
#define ACCESS writeonly
#endif
layout(binding = 0, rgba32ui) ACCESS uniform uimage2DArray next_ring;
layout(binding = 4, rgba32ui) ACCESS uniform uimage2DArray next_ages;

uniform int strip;
uniform int ring_layers;
// These are layers of the first channel: its present generation, the first that is stored, and its first ages.
uniform int present_layer;
uniform int next_layer;
uniform int first_age_layer;
// Only for a list: that channel's number, and its layer for the generation before the present one.
uniform int first_channel;
uniform int before_layer;

// The rows that an invocation writes. Its channel counts from the first of the dispatch.
struct Strip {
    int channel;
    int first;
    int end;
    // The cells of its group that lie in the world.
    uvec4 inside;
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

#if defined(LISTED) && DEPTH == 1
// The next states may be about to replace these, so they are read through the images too.
States stored_before(Column column, Strip own, int y) {
    States states = no_states();
    states.planes[0].cells = imageLoad(next_ring, ivec3(column.group, y, before_layer + own.channel));
#define RECALL(plane) states.planes[plane].cells = imageLoad(next_ages, ivec3(column.group, y, age_layer(own, plane)));
    EACH_AGE_PLANE(RECALL)
    return states;
}
#endif

#include "flat_pipeline.glsl"

#ifdef LISTED
void main() {
    uint task = gl_GlobalInvocationID.x;
    if (task >= list_length()) {
        return;
    }
    if (task == 0u) {
        add_to_tally(list_length() * uint(DEPTH));
    }
    ivec3 block = listed_block(task);
    Column column = find_column(block.x);
    run_strip(column, Strip(block.z - first_channel, 32 * block.y, min(32 * block.y + 32, rows), column.inside.cells));
    if (stamp > 0 && restless_rows != 0u) {
        ivec2 corner = ivec2(128 * block.x, first_row + 32 * block.y);
        ivec4 corners = restless_corners();
        stamp_around(block.z, corner + corners.xy, corner + corners.zw);
    }
}
#else
void main() {
    ivec3 id;
    if (find_invocation(id)) {
        Column column = find_column(id.x);
        run_strip(column, Strip(id.z, id.y * strip, min((id.y + 1) * strip, rows), column.inside.cells));
    }
}
#endif
