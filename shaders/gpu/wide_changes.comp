#version 430
// Wide rules, pass 2 of 5. Finds how the totals change from the top of one strip to the top of the next.
// A long outline takes several dispatches, each adding its spans.

#include "invocation.glsl"
#include "wide_spans.glsl"

layout(binding = 0, rgba32ui) uniform uimage2DArray changes;

uniform int strip;
// The top row of the first strip. It lies far enough above the patch for the totals to start from zero.
uniform int first_top;
uniform bool adds;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    uvec4 totals[8];
    for (int i = 0; i < 8; ++i) {
        totals[i] = adds ? imageLoad(changes, ivec3(i * extent.x + id.x, id.yz)) : uvec4(0u);
    }
    int top = first_top + id.y * strip;
    move_down(totals, id.x, top - strip + 1, top + 1, id.z);
    for (int i = 0; i < 8; ++i) {
        imageStore(changes, ivec3(i * extent.x + id.x, id.yz), totals[i]);
    }
}
