#version 430
// Writes one tile's part of the image that a view draws from: a texel for each block of `factor` cells a side, with the
// rounded mean of its color bytes. It gives what Engine::read_colors gives.
//
// The bytes come from the TRAILS, or else from the cells.
// In a VOLUME, blocks reach across layers, and alpha has a bit for each channel with a cell that is not dead.

#include "invocation.glsl"
#include "cells.glsl"
#include "ages.glsl"
#include "highlight.glsl"

layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 1) uniform sampler2DArray trails;
#ifdef VOLUME
layout(binding = 0, rgba8) writeonly uniform image3D image;
#else
layout(binding = 0, rgba8) writeonly uniform image2DArray image;
#endif

uniform int present_layer;
uniform int first_group;
uniform int height;
uniform int factor;
// The cells to gather, counted from the tile's first, and where the first block goes in the image.
uniform ivec3 first_cell;
uniform ivec3 end_cell;
uniform ivec3 first_block;

// Factors divide 128, so a block lies within one group.
ivec2 group_at(int x, int row) {
    return ivec2(first_group + x / 128, row);
}

#ifdef TRAILS
const int texel_cells = 4;

uint bytes_at(int x, int end_x, int row, int channel) {
    precise vec4 scaled = texelFetch(trails, ivec3(x / 4, row, channel), 0) * 255.0;
    ivec4 xs = x / 4 * 4 + ivec4(0, 1, 2, 3);
    ivec4 bytes = ivec4(scaled) * ivec4(greaterThanEqual(xs, ivec4(x))) * ivec4(lessThan(xs, ivec4(end_x)));
    return uint(bytes.x + bytes.y + bytes.z + bytes.w);
}
#else
const int texel_cells = 128;

uint bytes_at(int x, int end_x, int row, int channel) {
    uvec4 cells = texelFetch(ring, ivec3(group_at(x, row), present_layer + channel), 0);
    return 255u * count_cells(cells & run_of_cells(x % 128, x % 128 + end_x - x));
}
#endif

void main() {
    ivec3 block;
    if (!find_invocation(block)) {
        return;
    }
    ivec3 first = first_cell + block * factor;
    ivec3 end = min(first + factor, end_cell);
    uvec4 in_block = run_of_cells(first.x % 128, first.x % 128 + end.x - first.x);

    uvec3 sums = uvec3(0u);
    uint occupied = 0u;
    for (int z = first.z; z < end.z; ++z) {
        for (int row = z * height + first.y; row < z * height + end.y; ++row) {
            for (int x = first.x; x < end.x; x += texel_cells) {
                sums += uvec3(bytes_at(x, end.x, row, 0), bytes_at(x, end.x, row, 1), bytes_at(x, end.x, row, 2));
            }
#ifdef VOLUME
            for (int channel = 0; channel < 3; ++channel) {
                ivec2 at = group_at(first.x, row);
                uvec4 cells = texelFetch(ring, ivec3(at, present_layer + channel), 0) | dying_cells(at, channel);
                occupied |= (cells & in_block) != uvec4(0u) ? 1u << channel : 0u;
            }
#endif
        }
    }
    ivec3 size = end - first;
    uint cells = uint(size.x * size.y * size.z);
    uvec3 levels = (sums + cells / 2u) / cells;
    if (highlight > 0) {
        ivec3 at = ivec3(group_at(first.x, first.z * height + first.y), present_layer);
        uvec3 alive = uvec3(count_cells(texelFetch(ring, at, 0) & in_block),
                            count_cells(texelFetch(ring, at + ivec3(0, 0, 1), 0) & in_block),
                            count_cells(texelFetch(ring, at + ivec3(0, 0, 2), 0) & in_block));
        levels = highlighted(levels, 255u * alive);
    }
    imageStore(image, first_block + block, vec4(levels, occupied) / 255.0);
}
