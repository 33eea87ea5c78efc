#version 330
// Applies generations to one channel's trails, four cells to a fragment. The cells lie in planes, or as BYTES.
//
// FRESH: the trails of cells that have just been placed.   TRANSITION: only changes count.
// LEVELS: the trails are an afterglow. They take one generation, which may be FED with rain.

#include "program_bytes.glsl"
#include "fragment_fours.glsl"
#include "fragment_words.glsl"
#include "trail_sums.glsl"

uniform sampler2DArray old_trails;
uniform int channel;
// The generation that the trails are at, and then those that are pending.
uniform usampler2DArray cells_0;
uniform usampler2DArray cells_1;
uniform usampler2DArray cells_2;
uniform usampler2DArray cells_3;
uniform usampler2DArray cells_4;
uniform usampler2DArray cells_5;
uniform usampler2DArray cells_6;
uniform usampler2DArray cells_7;
uniform usampler2DArray cells_8;
uniform int pending;

// Each level over the last, from the host, since a device need not divide exactly.
uniform usampler2DArray brightness;
// As in fragment_feed.frag.
uniform usampler2DArray stepped;
uniform usampler2DArray marks;
uniform uint sown;

layout(location = 0) out vec4 new_trails;

#ifdef LEVELS
vec4 brightness_of(ivec4 levels) {
    return uintBitsToFloat(uvec4(word_at(brightness, levels.x), word_at(brightness, levels.y),
                                 word_at(brightness, levels.z), word_at(brightness, levels.w)));
}

vec4 folded(vec4 old, ivec2 at) {
    ivec4 levels = four_bytes(cells_1, at);
#ifdef FED // The afterglow follows the level from before the rain, which then raises it too.
    ivec4 wet = four_bits(marks, at, channel);
    levels += wet * (four_bytes(stepped, at) - levels);
#endif
    vec4 trails = max(brightness_of(levels), old - v0);
#ifdef TRANSITION
    trails = mix(trails, old, equal(levels, four_bytes(cells_0, at)));
#endif
#ifdef FED
    trails = max(trails, brightness_of(wet * int(sown)));
#endif
    return trails;
}
#else
bvec4 live_cells(usampler2DArray cells, ivec2 at) {
#ifdef BYTES
    return equal(four_bytes(cells, at), ivec4(1));
#else
    return bvec4(four_bits(cells, at, 0));
#endif
}

vec4 folded(vec4 trails, ivec2 at) {
#ifdef TRANSITION
    bvec4 before = live_cells(cells_0, at);
    bvec4 alive;
#define FOLD(cells) alive = live_cells(cells, at); trails = changed(trails, mix(vec4(0.0), mix(vec4(-v0), vec4(v1), alive), notEqual(alive, before))); before = alive;
#else
#define FOLD(cells) trails = changed(trails, mix(vec4(-v0), vec4(v1), live_cells(cells, at)));
#endif
    FOLD(cells_1)
#ifndef SINGLE
#define FOLD_LATER(number, cells) if (number <= pending) { FOLD(cells) }
    FOLD_LATER(2, cells_2)
    FOLD_LATER(3, cells_3)
    FOLD_LATER(4, cells_4)
    FOLD_LATER(5, cells_5)
    FOLD_LATER(6, cells_6)
    FOLD_LATER(7, cells_7)
    FOLD_LATER(8, cells_8)
#endif
    return trails;
}
#endif

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#ifdef FRESH
    new_trails = folded(vec4(0.0), at);
#else
    new_trails = folded(texelFetch(old_trails, ivec3(at, channel), 0), at);
#endif
}
