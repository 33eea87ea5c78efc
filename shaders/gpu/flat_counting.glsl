// A stage of flat_pipeline.glsl for rules that judge a cell by its live neighbors, with or without dying states.
#include "adder.glsl"
#include "flat_rules.glsl"

// The last two rows that a stage has been given.
struct Pair {
    Summary upper;
    Summary lower;
};

struct Stage {
    Pair cells;
    Pair halo;
    // Only the ages of this are used. No neighbor reads one, so those of one row are enough.
    States lower;
};

Stage empty_stage() {
    return Stage(Pair(no_summary, no_summary), Pair(no_summary, no_summary), no_states());
}

Summary summarize_cells(Row row) {
    return summarize(west_of_cells(row), row.cells, east_of_cells(row));
}

Summary summarize_halo(Row row) {
    return summarize(west_of_halo(row), uvec4(row.halo), east_of_halo(row));
}

States aged(States states, uvec4 favored_cells, uvec4 favored_halo) {
#if PLANES == 1 // The same, with less for the compiler to see through.
    states.planes[0] = Row(favored_cells, favored_halo.x);
    return states;
#else
    return states_of(aged(cells_of(states), favored_cells), aged(halo_of(states), favored_halo));
#endif
}

// Takes rows y and y + 1, and puts the next generation of rows y - 1 and y in their place.
void advance(inout Stage stage, inout States upper, inout States lower) {
    Stage given = Stage(Pair(summarize_cells(upper.planes[0]), summarize_cells(lower.planes[0])),
                        Pair(summarize_halo(upper.planes[0]), summarize_halo(lower.planes[0])), lower);
    uvec4 upper_cells, lower_cells, upper_halo, lower_halo;
    decide(stage.cells.upper, stage.cells.lower, given.cells.upper, given.cells.lower, upper_cells, lower_cells);
    decide(stage.halo.upper, stage.halo.lower, given.halo.upper, given.halo.lower, upper_halo, lower_halo);
    States above = stage.lower;
    above.planes[0] = Row(stage.cells.lower.cells, stage.halo.lower.cells.x);
    lower = aged(upper, lower_cells, lower_halo);
    upper = aged(above, upper_cells, upper_halo);
    stage = given;
}
