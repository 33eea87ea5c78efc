#version 430
// Stamps the blocks around edits, which the host has found.

#include "invocation.glsl"
#include "stamps.glsl"

layout(binding = 3, std430) readonly buffer Edits {
    uint edited[];
};

void main() {
    ivec3 id;
    if (find_invocation(id)) {
        atomicMax(stamps[edited[id.x]], stamp);
    }
}
