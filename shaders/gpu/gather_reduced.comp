#version 430
// Does gather.comp's job for blocks of FACTOR cells a side, from the 4x4 sums that the fold has written.
// An invocation makes all the blocks of one group, since each texel has a sum for eight places along it.

#include "invocation.glsl"

layout(binding = 2) uniform usampler2DArray reduced;
layout(binding = 0, rgba8) writeonly uniform image2DArray image;

uniform ivec3 first_cell;
uniform ivec3 end_cell;
uniform ivec3 first_block;

const int blocks = 128 / FACTOR;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    int group = first_cell.x / 128 + id.x;
    int top = first_cell.y + id.y * FACTOR;
    int rows = min(FACTOR, end_cell.y - top);

    uvec3 sums[blocks];
    for (int block = 0; block < blocks; ++block) {
        sums[block] = uvec3(0u);
    }
    for (int row = top; row < top + rows; row += 4) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            ivec2 at = ivec2(4 * group + quarter, row >> 2);
            uvec4 red = texelFetch(reduced, ivec3(at, 0), 0);
            uvec4 green = texelFetch(reduced, ivec3(at, 1), 0);
            uvec4 blue = texelFetch(reduced, ivec3(at, 2), 0);
            for (int i = 0; i < 8; ++i) {
                uvec3 pairs = uvec3(red[i / 2], green[i / 2], blue[i / 2]);
                sums[(16 * i + 4 * quarter) / FACTOR] += pairs >> (16 * (i % 2)) & 0xffffu;
            }
        }
    }
    for (int block = 0; block < blocks; ++block) {
        int x = 128 * group + FACTOR * block;
        if (x >= first_cell.x && x < end_cell.x) {
            uint cells = uint(min(FACTOR, end_cell.x - x) * rows);
            imageStore(image, first_block + ivec3((x - first_cell.x) / FACTOR, id.y, 0),
                       vec4((sums[block] + cells / 2u) / cells, 0.0) / 255.0);
        }
    }
}
