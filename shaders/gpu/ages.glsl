// How long each cell has been dying, as a binary number across bit planes. A two-state channel has no planes.
// No trail depends on them, so only the present generation is kept.
layout(binding = 3, rgba32ui) uniform uimage2DArray ages;

// The layers of channel c are from first_age_layer[c] up to end_age_layer[c].
uniform ivec3 first_age_layer;
uniform ivec3 end_age_layer;

uvec4 dying_cells(ivec2 at, int channel) {
    uvec4 dying = uvec4(0u);
    for (int layer = first_age_layer[channel]; layer < end_age_layer[channel]; ++layer) {
        dying |= imageLoad(ages, ivec3(at, layer));
    }
    return dying;
}
