// The end of every step: ages the dying cells and stores the next generation.
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray next_ring;

#if AGE_PLANES > 0
#include "ages.glsl"

// Returns the cells that were dying, and so cannot be born.
uvec4 age(ivec2 at, int channel, uvec4 just_died) {
    uvec4 planes[AGE_PLANES];
    uvec4 dying = uvec4(0u);
    uvec4 expired = uvec4(~0u);
    for (int i = 0; i < AGE_PLANES; ++i) {
        planes[i] = imageLoad(ages, ivec3(at, first_age_layer[channel] + i));
        dying |= planes[i];
        expired &= ((LAST_AGE >> i) & 1) != 0 ? planes[i] : ~planes[i];
    }
    uvec4 carry = dying | just_died;
    for (int i = 0; i < AGE_PLANES; ++i) {
        imageStore(ages, ivec3(at, first_age_layer[channel] + i), (planes[i] ^ carry) & ~expired);
        carry &= planes[i];
    }
    return dying;
}
#endif

// `favored` are the cells for which the rule says birth or survival. `next_layer` is the first of their slot.
void commit(ivec2 at, int next_layer, int channel, uvec4 alive, uvec4 favored) {
#if AGE_PLANES > 0
    favored &= ~age(at, channel, alive & ~favored);
#endif
    imageStore(next_ring, ivec3(at, next_layer + channel), favored);
}
