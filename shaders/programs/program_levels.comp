#version 430
// Runs a rule program with levels over a patch of a tile, and makes its TRAILS as lenia_step.comp does.

#include "invocation.glsl"
#include "lenia_tile.glsl"
#include "lenia_commit.glsl"
#include "program_bytes.glsl"

// The patch's first row in the tile.
uniform int first_row;

ivec4 fetch_four(int channel, ivec2 word) {
    return ivec4(texelFetch(levels, level_texel(ivec2(4 * word.x, first_row + word.y), channel), 0));
}

uvec4 fetch_block(int channel, ivec2 block) {
#define WORD(number) word_of(uvec4(fetch_four(channel, ivec2(4 * block.x + number, block.y))))
    return uvec4(WORD(0), WORD(1), WORD(2), WORD(3));
}

void keep_four(int channel, ivec2 word, ivec4 next) {
    ivec2 first = ivec2(4 * word.x, first_row + word.y);
    if (first.x < tile_size.x) {
        commit(first, channel, levels_before(first, channel), next);
    }
}

#include "program_dispatch.glsl"
