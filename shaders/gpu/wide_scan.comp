#version 430
// Wide rules, pass 3 of 5. Turns the changes into running sums down each column, in place.
// It runs twice: within blocks of strips, and then over the last strip of each block.

#include "invocation.glsl"

layout(binding = 0, rgba32ui) uniform uimage2DArray changes;

uniform int strips;
uniform int block;
uniform int stride;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    uvec4 sum = uvec4(0u);
    for (int row = id.y * block + stride - 1; row < min((id.y + 1) * block, strips); row += stride) {
        sum += imageLoad(changes, ivec3(id.x, row, id.z));
        imageStore(changes, ivec3(id.x, row, id.z), sum);
    }
}
