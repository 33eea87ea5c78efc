#version 430
// Wide rules, pass 1 of 5. Copies the rows that a patch of the world depends on, with the edges already applied.
// An entry holds 64 cells and the number of live cells before them, so one load tells the count left of any x.
// Only differences of nearby counts matter. So a row is counted in blocks of words, no shorter than a neighborhood is
// wide, and an entry has its count twice: from the start of its own block, and from the start of the block before.

#include "invocation.glsl"
#include "border.glsl"

layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray entries;

uniform int present_layer;
uniform int width;
// The x of the first entry. Where the world wraps, it is not negative.
uniform int first_x;
uniform bool wraps;
// Negative for rows beyond a dead edge.
uniform int source_row;
uniform int target_row;
// The y of the first row of entries.
uniform int first_y;
uniform int words;
// A power of two, which divides the strip.
uniform int block_words;
uniform int strip;

// Takes the word of entry `index`, the 32 cells from x on, in as many pieces as the edges cut them into.
uint take_word(int index, inout int x, int row, int channel) {
#ifdef BORDER
    uint word = border_word(channel, 0, (first_x >> 5) + index, first_y + target_row + row);
#else
    uint word = 0u;
#endif
    for (int filled = 0; filled < 32;) {
        bool inside = x >= 0 && x < width && source_row >= 0;
        int count = inside ? min(32 - max(filled, x & 31), width - x) : 32;
        int at = clamp(x, 0, width - 1);
        uvec4 group = texelFetch(ring, ivec3(at >> 7, source_row < 0 ? 0 : source_row + row, present_layer + channel), 0);
        word |= inside ? (group[(at >> 5) & 3] >> (at & 31) & (~0u >> (32 - count))) << filled : 0u;
        filled += count;
        x = wraps && x + count == width ? 0 : x + count;
    }
    return word;
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    int first = id.x * strip;
    int start = max(first - block_words, 0);
    int x = wraps ? (first_x + 32 * start) % width : first_x + 32 * start;
    uvec2 before = uvec2(0u);
    uint word = take_word(start, x, id.y, id.z);
    for (int i = start; i < min(first + strip, words); ++i) {
        uint next = take_word(i + 1, x, id.y, id.z);
        before = (i & (block_words - 1)) == 0 ? uvec2(0u, before.x) : before;
        if (i >= first) {
            imageStore(entries, ivec3(i, target_row + id.y, id.z), uvec4(word, next, before));
        }
        before += uint(bitCount(word));
        word = next;
    }
}
