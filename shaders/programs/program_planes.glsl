// Turns bit planes into bytes.
#include "program_bytes.glsl"

// Those of a word of 32 cells, with its live cells first.
uint planes[9];

// StateCode, for the block that starts at a bit of that word.
uvec4 states_from(bool is_marked, int bit) {
    uvec4 alive = spread(planes[0] >> bit);
    uvec4 age = uvec4(0u);
    uint has_age = 0u;
#define ADD_DIGIT(plane) age |= spread(planes[plane] >> bit) << (plane - 1); has_age |= planes[plane];
    EACH_AGE_PLANE(ADD_DIGIT)
    return age + (is_marked ? age + alive : spread(has_age >> bit) | alive);
}
