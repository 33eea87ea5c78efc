#version 430
// Counts the cells of a band that are not dead. A band has fewer than 2^32 cells.

#include "invocation.glsl"
#include "cells.glsl"
#include "ages.glsl"

layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 0, std430) buffer Counts {
    uint counts[];
};

uniform int present_layer;
uniform int rows;
uniform int first_count;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    uint count = 0u;
    for (ivec2 at = id.xy; at.y < rows; at.y += extent.y) {
        count += count_cells(texelFetch(ring, ivec3(at, present_layer + id.z), 0) | dying_cells(at, id.z));
    }
    atomicAdd(counts[first_count + id.z], count);
}
