#version 430
// Writes one tile's part of the image that a view draws from, as gather.comp does for the other families. The color bytes
// come from the TRAILS, or else they are the levels.

#include "invocation.glsl"
#include "lenia_tile.glsl"
#include "highlight.glsl"

layout(binding = 0, rgba8) writeonly uniform image2DArray image;

uniform int factor;
// 1 for each channel that is shown, and else 0.
uniform uvec3 shown;
// The cells to gather, counted from the tile's first, and where the first block goes in the image.
uniform ivec2 first_cell;
uniform ivec2 end_cell;
uniform ivec2 first_block;

layout(binding = 0) uniform usampler2DArray levels;

uniform int full_level;

// From 0 to 255, as rescaled() has them on the host.
ivec4 levels_at(ivec2 cell, int channel) {
    ivec4 stored = ivec4(texelFetch(levels, level_texel(cell, channel), 0));
    return full_level == 255 ? stored : (255 * stored + full_level / 2) / full_level;
}

#ifdef TRAILS
layout(binding = 1) uniform sampler2DArray trails;

ivec4 bytes_at(ivec2 cell, int channel) {
    precise vec4 scaled = texelFetch(trails, trail_texel(cell, channel), 0) * 255.0;
    return ivec4(scaled);
}
#else
ivec4 bytes_at(ivec2 cell, int channel) {
    return levels_at(cell, channel);
}
#endif

int sum_at(ivec2 cell, int channel, ivec4 taken) {
    ivec4 bytes = bytes_at(cell, channel) * taken;
    return bytes.x + bytes.y + bytes.z + bytes.w;
}

void main() {
    ivec3 block;
    if (!find_invocation(block)) {
        return;
    }
    ivec2 first = first_cell + block.xy * factor;
    ivec2 end = min(first + factor, end_cell);
    ivec3 sums = ivec3(0);
    for (ivec2 cell = first; cell.y < end.y; ++cell.y) {
        for (cell.x = first.x & ~3; cell.x < end.x; cell.x += 4) {
            ivec4 xs = cell.x + ivec4(0, 1, 2, 3);
            ivec4 taken = ivec4(greaterThanEqual(xs, ivec4(first.x))) * ivec4(lessThan(xs, ivec4(end.x)));
            sums += ivec3(sum_at(cell, 0, taken), sum_at(cell, 1, taken), sum_at(cell, 2, taken));
        }
    }
    int cells = (end.x - first.x) * (end.y - first.y);
    uvec3 means = uvec3((sums + cells / 2) / cells);
    if (highlight > 0) {
        int x = first.x & 3;
        means = highlighted(means, uvec3(levels_at(first, 0)[x], levels_at(first, 1)[x], levels_at(first, 2)[x]));
    }
    imageStore(image, ivec3(first_block + block.xy, 0), vec4(means * shown, 0) / 255.0);
}
