// The end of the steps that make one generation at a time: ages the dying cells and stores the next generation.
#include "aging.glsl"

layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray next_ring;
#if PLANES > 1
#include "ages.glsl"
// Only its own cell reads an age here, so this may be the same texture as `ages`.
layout(binding = 4, rgba32ui) writeonly uniform uimage2DArray next_ages;
#endif

// `favored` are the cells for which the rule says birth or survival. `next_layer` is the first of their slot.
void commit(ivec2 at, int next_layer, int channel, uvec4 alive, uvec4 favored) {
    Planes cells;
    cells.bits[0] = alive;
#if PLANES > 1
    for (int i = 1; i < PLANES; ++i) {
        cells.bits[i] = imageLoad(ages, ivec3(at, first_age_layer[channel] + i - 1));
    }
#endif
    cells = aged(cells, favored);
    imageStore(next_ring, ivec3(at, next_layer + channel), cells.bits[0]);
#if PLANES > 1
    for (int i = 1; i < PLANES; ++i) {
        imageStore(next_ages, ivec3(at, first_age_layer[channel] + i - 1), cells.bits[i]);
    }
#endif
}
