// Reads the present cells of all channels, whether they lie in planes of bits or as bytes.
#include "program_planes.glsl"

uniform usampler2DArray red_cells;
uniform usampler2DArray green_cells;
uniform usampler2DArray blue_cells;
// For each channel: its planes, or 0 if it is stored as bytes; and 1 if its states are their own bits.
uniform ivec3 plane_counts;
uniform ivec3 has_marks;

// The states of sixteen cells along a row.
uvec4 block_in(usampler2DArray cells, int count, int marks, ivec2 block) {
    if (count == 0) {
        return texelFetch(cells, ivec3(block, 0), 0);
    }
#define FETCH(plane) planes[plane] = plane < count ? word_in(texelFetch(cells, ivec3(block.x >> 3, block.y, plane), 0), block.x >> 1) : 0u;
    FETCH(0)
    EACH_AGE_PLANE(FETCH)
    return states_from(marks != 0, 16 * (block.x & 1));
}

struct Blocks {
    uvec4 red;
    uvec4 green;
    uvec4 blue;
};

Blocks blocks_at(ivec2 block) {
    return Blocks(block_in(red_cells, plane_counts.r, has_marks.r, block),
                  block_in(green_cells, plane_counts.g, has_marks.g, block),
                  block_in(blue_cells, plane_counts.b, has_marks.b, block));
}

uvec3 states_in(Blocks blocks, int x) {
    uvec3 words = uvec3(word_in(blocks.red, x >> 2), word_in(blocks.green, x >> 2), word_in(blocks.blue, x >> 2));
    return words >> 8 * (x & 3) & 255u;
}
