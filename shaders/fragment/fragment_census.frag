#version 330
// Counts the cells of a row that are not dead, in each channel.

#include "fragment_channels.glsl"

uniform int blocks_in_row;

layout(location = 0) out uvec4 counts;

uint count_of(uvec4 states) {
    uvec4 ones = are_set(states);
    return (ones.x + ones.y + ones.z + ones.w) * 0x01010101u >> 24;
}

void main() {
    counts = uvec4(0u);
    for (ivec2 block = ivec2(0, gl_FragCoord.x); block.x < blocks_in_row; ++block.x) {
        Blocks blocks = blocks_at(block);
        counts.rgb += uvec3(count_of(blocks.red), count_of(blocks.green), count_of(blocks.blue));
    }
}
