// A stage of flat_pipeline.glsl for a small rule table, which comes as a CIRCUIT like that of tree_rules.glsl.

// The last two rows that it has been given.
struct Stage {
    States upper;
    States lower;
};

Stage empty_stage() {
    return Stage(no_states(), no_states());
}

// For each plane, the nine cells from the bottom right to the top left.
Planes judge(uvec4 bits[9 * PLANES]) {
    uvec4 next[PLANES];
    CIRCUIT
    return Planes(next);
}

States decide(States above, States here, States beneath) {
    uvec4 cells[9 * PLANES];
    uvec4 halo[9 * PLANES];
#define PUT_ROW(first, row) cells[first] = east_of_cells(row); cells[first + 1] = row.cells; cells[first + 2] = west_of_cells(row); halo[first] = east_of_halo(row); halo[first + 1] = uvec4(row.halo); halo[first + 2] = west_of_halo(row);
#define PUT_PLANE(plane) PUT_ROW(9 * plane, beneath.planes[plane]) PUT_ROW(9 * plane + 3, here.planes[plane]) PUT_ROW(9 * plane + 6, above.planes[plane])
    PUT_PLANE(0)
    EACH_AGE_PLANE(PUT_PLANE)
    return states_of(judge(cells), judge(halo));
}

// Takes rows y and y + 1, and puts the next generation of rows y - 1 and y in their place.
void advance(inout Stage stage, inout States upper, inout States lower) {
    Stage given = Stage(upper, lower);
    upper = decide(stage.upper, stage.lower, given.upper);
    lower = decide(stage.lower, given.upper, given.lower);
    stage = given;
}
