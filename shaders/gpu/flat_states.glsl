// A row of flat_pipeline.glsl in all the planes of its states.
#include "aging.glsl"

// A group and its halo: the 16 cells east of it in the low bits, and the 16 west of it in the high bits. Where those
// two meet, each generation spoils one more cell of each, so 16 generations still leave the group itself right.
struct Row {
    uvec4 cells;
    uint halo;
};

const uint east_half = 0xffffu;

struct States {
    Row planes[PLANES];
};

// The halo closes a row into a ring of five words, so every word has one on each side. It goes through the same code as
// the cells, as a vector's x, and the compiler drops the other three components.
uvec4 west_of_cells(Row row) {
    return row.cells << 1 | uvec4(row.halo, row.cells.xyz) >> 31;
}

uvec4 east_of_cells(Row row) {
    return row.cells >> 1 | uvec4(row.cells.yzw, row.halo) << 31;
}

uvec4 west_of_halo(Row row) {
    return uvec4(row.halo << 1 | row.cells.w >> 31);
}

uvec4 east_of_halo(Row row) {
    return uvec4(row.halo >> 1 | row.cells.x << 31);
}

Planes cells_of(States states) {
    Planes cells;
#define TAKE_CELLS(plane) cells.bits[plane] = states.planes[plane].cells;
    EACH_PLANE(TAKE_CELLS)
    return cells;
}

Planes halo_of(States states) {
    Planes halo;
#define TAKE_HALO(plane) halo.bits[plane] = uvec4(states.planes[plane].halo);
    EACH_PLANE(TAKE_HALO)
    return halo;
}

States states_of(Planes cells, Planes halo) {
    States states;
#define JOIN(plane) states.planes[plane] = Row(cells.bits[plane], halo.bits[plane].x);
    EACH_PLANE(JOIN)
    return states;
}

States no_states() {
    States states;
#define EMPTY(plane) states.planes[plane] = Row(uvec4(0u), 0u);
    EACH_PLANE(EMPTY)
    return states;
}
