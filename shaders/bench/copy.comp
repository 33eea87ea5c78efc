#version 430
// Moves bytes and does nothing else: the bandwidth that the benchmark measures the kernels against.

#include "invocation.glsl"

layout(binding = 0) uniform usampler2DArray source;
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray target;

void main() {
    ivec3 at;
    if (find_invocation(at)) {
        imageStore(target, at, texelFetch(source, at, 0));
    }
}
