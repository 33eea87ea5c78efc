#version 430
// Runs flat_pipeline.glsl over the blocks of the infinite plane that are awake.

layout(local_size_x = 128) in;

#include "block_list.glsl"
#include "flat_states.glsl"
#include "pool.glsl"
#include "tally.glsl"

// The first planes of the present generation and of the next.
uniform int present_layer;
uniform int next_layer;

// The places of the blocks to the west, in line and to the east, in three rows.
struct Column {
    ivec3 above;
    ivec3 beside;
    ivec3 below;
};

struct Strip {
    int first;
    int end;
    uvec4 inside;
};

uvec4 group_at(int place, int row, int layer) {
    return imageLoad(pool, texel_of(max(place, 0), row, layer)) & (place >= 0 ? ~0u : 0u);
}

Row row_at(ivec3 places, int row, int layer) {
    return Row(group_at(places.y, row, layer),
               group_at(places.x, row, layer).w & ~east_half | group_at(places.z, row, layer).x & east_half);
}

int cursor_at(int y) {
    return y;
}

States take_states(Column column, Strip own, int y, inout int cursor) {
    ivec3 places = y < 0 ? column.above : (y < 32 ? column.beside : column.below);
    States states;
#define LOAD(plane) states.planes[plane] = row_at(places, y & 31, present_layer + plane);
    EACH_PLANE(LOAD)
    return states;
}

States within_edges(Column column, int y, States states) {
    return states;
}

void store(Column column, Strip own, int stage, int y, States states) {
    if (stage == DEPTH - 1 && uint(y) < 32u) {
#define STORE(plane) imageStore(pool, texel_of(column.beside.y, y, next_layer + plane), states.planes[plane].cells);
        EACH_PLANE(STORE)
    }
}

States stored_before(Column column, Strip own, int y) {
    States states = no_states();
#define RECALL(plane) states.planes[plane].cells = group_at(column.beside.y, y, next_layer + plane);
    EACH_PLANE(RECALL)
    return states;
}

#include "flat_pipeline.glsl"

ivec3 places_in_row(uint key, int dy) {
    return ivec3(place_of(key_beside(key, -1, dy)), place_of(key_beside(key, 0, dy)), place_of(key_beside(key, 1, dy)));
}

void main() {
    uint task = gl_GlobalInvocationID.x;
    if (task >= list_length()) {
        return;
    }
    if (task == 0u) {
        add_to_tally(list_length() * uint(DEPTH));
    }
    uint key = keys[entries[task]];
    run_strip(Column(places_in_row(key, -1), places_in_row(key, 0), places_in_row(key, 1)), Strip(0, 32, uvec4(~0u)));
    if (stamp > 0 && restless_rows != 0u) {
        stamp_around(key, restless_corners());
    }
}
