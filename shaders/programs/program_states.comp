#version 430
// Runs a rule program over a patch that program_unpack.comp has turned into bytes, for program_pack.comp.

#include "invocation.glsl"
#include "program_bytes.glsl"

// The patch with a margin, which is so many blocks wide and rows high. A texel holds a block, and a layer a channel.
layout(binding = 0) uniform usampler2DArray window;
layout(binding = 0, rgba32ui) writeonly uniform uimage2DArray results;

uniform ivec2 margin;

uvec4 last_words = uvec4(0u);

uvec4 fetch_block(int channel, ivec2 block) {
    return texelFetch(window, ivec3(block + margin, channel), 0);
}

ivec4 fetch_four(int channel, ivec2 word) {
    return bytes_of(word_in(fetch_block(channel, ivec2(word.x >> 2, word.y)), word.x));
}

void keep_four(int channel, ivec2 word, ivec4 next) {
    last_words = uvec4(last_words.yzw, word_of(uvec4(next)));
    if ((word.x & 3) == 3) {
        imageStore(results, ivec3(word.x >> 2, word.y, channel), last_words);
    }
}

#include "program_dispatch.glsl"
