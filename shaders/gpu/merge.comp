#version 430
// Copies a plane of BITS, LEVELS or TRAILS from one engine to another, but only the cells whose rank is below a
// threshold.

#include "invocation.glsl"

#if defined(BITS)
layout(binding = 0) uniform usampler2DArray from;
layout(binding = 0, rgba32ui) uniform uimage2DArray to;
#elif defined(LEVELS)
layout(binding = 0) uniform usampler2DArray from;
layout(binding = 0, rgba8ui) uniform uimage2DArray to;
#else
layout(binding = 0) uniform sampler2DArray from;
layout(binding = 0, rgba32f) uniform image2DArray to;
#endif
// Four cells in a texel.
layout(binding = 1) uniform usampler2DArray ranks;

uniform ivec3 first_from;
uniform ivec3 first_to;
uniform ivec3 first_rank;
uniform int threshold;

bvec4 are_copied(int x, int y) {
    ivec3 at = min(first_rank + ivec3(x, y, 0), textureSize(ranks, 0) - 1);
    return lessThan(ivec4(texelFetch(ranks, at, 0)), ivec4(threshold));
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
#ifdef BITS
    uvec4 copied = uvec4(0u);
    for (int word = 0; word < 4; ++word) {
        for (int i = 0; i < 8; ++i) {
            uvec4 bits = uvec4(are_copied(32 * id.x + 8 * word + i, id.y)) << uvec4(0u, 1u, 2u, 3u);
            copied[word] |= (bits.x | bits.y | bits.z | bits.w) << 4 * i;
        }
    }
    imageStore(to, first_to + id, texelFetch(from, first_from + id, 0) & copied | imageLoad(to, first_to + id) & ~copied);
#elif defined(LEVELS)
    uvec4 copied = uvec4(are_copied(id.x, id.y));
    imageStore(to, first_to + id,
               texelFetch(from, first_from + id, 0) * copied + imageLoad(to, first_to + id) * (1u - copied));
#else
    imageStore(to, first_to + id, mix(imageLoad(to, first_to + id), texelFetch(from, first_from + id, 0), are_copied(id.x, id.y)));
#endif
}
