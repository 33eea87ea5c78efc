#version 430
// Writes one tile's part of an image with the three trails of a cell in each texel, for pictures of 16 bits.

#include "invocation.glsl"

layout(binding = 0) uniform sampler2DArray trails;
layout(binding = 0, rgba32f) writeonly uniform image2DArray image;

// Counted from the tile's first cell, and where that goes in the image.
uniform ivec2 first_cell;
uniform ivec2 first_texel;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    ivec2 cell = first_cell + id.xy;
    vec4 all_three = vec4(0.0);
    for (int channel = 0; channel < 3; ++channel) {
        all_three[channel] = texelFetch(trails, ivec3(cell.x >> 2, cell.y, channel), 0)[cell.x & 3];
    }
    imageStore(image, ivec3(first_texel + id.xy, 0), all_three);
}
