#version 430
// Finds out whether a plane of BITS or TRAILS is blank, and whether it equals another.

#include "invocation.glsl"

#ifdef BITS
#define SAMPLER usampler2DArray
#else
#define SAMPLER sampler2DArray
#endif
layout(binding = 0) uniform SAMPLER own;
layout(binding = 1) uniform SAMPLER other;

// For each channel: whether anything is set in it, and whether it differs from the next.
layout(binding = 0, std430) buffer Findings {
    uvec2 findings[];
};

uniform int channel;
uniform ivec2 layers;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    if (findings[channel].x == 0u && vec4(texelFetch(own, ivec3(id.xy, layers.x), 0)) != vec4(0.0)) {
        findings[channel].x = 1u;
    }
    if (findings[channel].y == 0u && texelFetch(own, ivec3(id.xy, layers.x), 0) != texelFetch(other, ivec3(id.xy, layers.y), 0)) {
        findings[channel].y = 1u;
    }
}
