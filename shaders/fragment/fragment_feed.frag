#version 330
// Copies a channel that has just been stepped, less the cells that a mask closes, and with the rain.
// It is stored in planes, or as BYTES. With LEVELS, rain never lowers a cell.

#include "fragment_planes.glsl"
#include "program_bytes.glsl"

uniform usampler2DArray stepped;
// Bits: a layer for each channel, and one for the closed cells.
uniform usampler2DArray marks;
uniform int channel;
uniform uint sown;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#ifdef BYTES
#define MARKED(layer) (255u * spread(word_in(texelFetch(marks, ivec3(at.x >> 3, at.y, layer), 0), at.x >> 1) >> 16 * (at.x & 1)))
    uvec4 wet = MARKED(channel);
    uvec4 states = texelFetch(stepped, ivec3(at, 0), 0) & ~MARKED(3);
#ifdef LEVELS
#define RAISED(word) word_of(max(uvec4(bytes_of(word)), sown))
    uvec4 rained_on = uvec4(RAISED(states.x), RAISED(states.y), RAISED(states.z), RAISED(states.w));
#else
    uvec4 rained_on = uvec4(sown * 0x01010101u);
#endif
    outputs[0] = states & ~wet | rained_on & wet;
#else
    uvec4 wet = texelFetch(marks, ivec3(at, channel), 0);
    uvec4 kept = ~(wet | texelFetch(marks, ivec3(at, 3), 0));
#define EMIT(i) outputs[i] = texelFetch(stepped, ivec3(at, FIRST_PLANE + i), 0) & kept | (FIRST_PLANE + i == 0 ? wet : uvec4(0u));
    EACH_OUTPUT(EMIT)
#endif
}
