#version 330
// Runs a rule program in one channel. A fragment is a block, and so a strip of one row.

#include "program_bytes.glsl"
#include "fragment_words.glsl"

// As fragment_window.frag leaves it.
uniform usampler2DArray window;
uniform ivec2 margin;
uniform usampler2DArray inputs;
uniform usampler2DArray places;
uniform usampler2DArray map;

layout(location = 0) out uvec4 states;

int input_at(int index) {
    return int(word_at(inputs, index));
}

ivec2 place_at(int index) {
    return ivec2(word_at(places, 2 * index), word_at(places, 2 * index + 1));
}

uint map_word(int index) {
    return word_at(map, index);
}

uvec4 fetch_block(int channel, ivec2 block) {
    return texelFetch(window, ivec3(block + margin, channel), 0);
}

ivec4 fetch_four(int channel, ivec2 word) {
    return bytes_of(word_in(fetch_block(channel, ivec2(word.x >> 2, word.y)), word.x));
}

uniform int width;

uvec4 last_words = uvec4(0u);

void keep_four(int channel, ivec2 word, ivec4 next) {
    ivec4 is_inside = ivec4(lessThan(4 * word.x + ivec4(0, 1, 2, 3), ivec4(width)));
    last_words = uvec4(last_words.yzw, word_of(uvec4(next * is_inside)));
}

#include "program.glsl"

void main() {
    run_strip(ivec3(gl_FragCoord.xy, 0));
    states = last_words;
}
