// DEPTH generations of a 2D rule of radius 1, with one trip to memory.
//
// An invocation streams a strip of rows, two at a time, through a pipeline that has a stage for each generation and
// lives in registers. Each stage runs one row behind the stage before, so the strip starts DEPTH rows early and ends
// DEPTH rows late. Nothing is shared between invocations.
//
// Whoever includes this says where the rows lie, with Column, Strip, cursor_at(), take_states(), within_edges(),
// store() and stored_before().
//
// EACH_STAGE(DO) repeats DO(stage), since no compiler can be relied on to unroll a loop this long.
// LISTED: the strip is a block of 32 rows, DEPTH is odd, and the pipeline notes the cells that are restless.
#ifdef CIRCUIT
#include "flat_table.glsl"
#else
#include "flat_counting.glsl"
#endif

#ifdef LISTED
// A bit for each column and row of the block that has a cell which ends unlike it was two generations earlier.
uvec4 restless_columns = uvec4(0u);
uint restless_rows = 0u;

void note_restless(Strip own, int y, States last, States earlier) {
    uvec4 different = uvec4(0u);
#define COMPARE(plane) different |= last.planes[plane].cells ^ earlier.planes[plane].cells;
    EACH_PLANE(COMPARE)
    different &= uint(y - own.first) < uint(own.end - own.first) ? own.inside : uvec4(0u);
    restless_columns |= different;
    restless_rows |= uint(different != uvec4(0u)) << (y & 31);
}

// The first and the last of them, counted from the block's corner.
ivec4 restless_corners() {
    const ivec4 starts = ivec4(0, 32, 64, 96);
    ivec4 is_blank = ivec4(equal(restless_columns, uvec4(0u)));
    ivec4 first = starts + findLSB(restless_columns) + 256 * is_blank;
    ivec4 last = starts + findMSB(restless_columns) - 256 * is_blank;
    return ivec4(min(min(first.x, first.y), min(first.z, first.w)), findLSB(restless_rows),
                 max(max(last.x, last.y), max(last.z, last.w)), findMSB(restless_rows));
}

// What the last stage but two gave in the last turn, which is the rows that the last stage gives in this one; and what
// it has given in this turn.
States earlier_upper, earlier_lower, coming_upper, coming_lower;

void start_watching() {
    earlier_upper = earlier_lower = no_states();
}

void watch(Column column, Strip own, int number, int y, States upper, States lower) {
    if (number == DEPTH - 3) {
        coming_upper = upper;
        coming_lower = lower;
    }
    if (number == DEPTH - 1) {
#if DEPTH == 1
        note_restless(own, y - 1, upper, stored_before(column, own, clamp(y - 1, own.first, own.end - 1)));
        note_restless(own, y, lower, stored_before(column, own, clamp(y, own.first, own.end - 1)));
#else
        note_restless(own, y - 1, upper, earlier_upper);
        note_restless(own, y, lower, earlier_lower);
        earlier_upper = coming_upper;
        earlier_lower = coming_lower;
#endif
    }
}
#endif

void run_stage(Column column, Strip own, int number, int y, inout Stage stage, inout States upper, inout States lower) {
    advance(stage, upper, lower);
    upper = within_edges(column, y - 1, upper);
    lower = within_edges(column, y, lower);
#ifdef LISTED
    watch(column, own, number, y, upper, lower);
#endif
    store(column, own, number, y - 1, upper);
    store(column, own, number, y, lower);
}

#define DECLARE(number) Stage stage_##number = empty_stage();
#define RUN(number) run_stage(column, own, number, y - number, stage_##number, upper, lower);

void run_strip(Column column, Strip own) {
    int cursor = cursor_at(own.first - DEPTH);
    EACH_STAGE(DECLARE)
#ifdef LISTED
    start_watching();
#endif
    for (int y = own.first - DEPTH; y < own.end + DEPTH; y += 2) {
        States upper = take_states(column, own, y, cursor);
        States lower = take_states(column, own, y + 1, cursor);
        EACH_STAGE(RUN)
    }
}
