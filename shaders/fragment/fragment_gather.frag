#version 330
// Writes the image that a view draws from: a texel for each block of `factor` cells a side, with its rounded mean color.
// The colors are those of the TRAILS, of the STATES, or else of the live cells. If FINE, a texel is one cell's trails.

#include "fragment_channels.glsl"
#include "fragment_fours.glsl"
#include "fragment_words.glsl"
#include "highlight.glsl"

uniform sampler2DArray trails;
// StateInks::of_states, an ink in each word.
uniform usampler2DArray inks;
// The last level, in a world that has levels, and otherwise 0.
uniform int full_level;
uniform int factor;
uniform ivec2 first_cell;
uniform ivec2 end_cell;

layout(location = 0) out vec4 color;

uvec4 ink_of(uint channel, uint state) {
    return uvec4(bytes_of(word_at(inks, int(256u * channel + state))));
}

#include "state_inks.glsl"

// 255 for a live cell.
ivec4 life_of(usampler2DArray cells, int plane_count, ivec2 four) {
    if (plane_count > 0) {
        return 255 * four_bits(cells, four, 0);
    }
    ivec4 states = four_bytes(cells, four);
    return full_level > 0 ? (255 * states + full_level / 2) / max(full_level, 1) : 255 * ivec4(equal(states, ivec4(1)));
}

uint sum_of(ivec4 bytes, ivec4 is_wanted) {
    ivec4 wanted = bytes * is_wanted;
    return uint(wanted.x + wanted.y + wanted.z + wanted.w);
}

uvec3 sums_of_life(ivec2 four, ivec4 is_wanted) {
    return uvec3(sum_of(life_of(red_cells, plane_counts.r, four), is_wanted),
                 sum_of(life_of(green_cells, plane_counts.g, four), is_wanted),
                 sum_of(life_of(blue_cells, plane_counts.b, four), is_wanted));
}

vec4 trails_at(ivec2 four, int channel) {
    return texelFetch(trails, ivec3(four, channel), 0);
}

// Which of the four cells of a texel lie from `first` up to `end`.
ivec4 those_within(int four, int first, int end) {
    ivec4 x = 4 * four + ivec4(0, 1, 2, 3);
    return ivec4(greaterThanEqual(x, ivec4(first))) * ivec4(lessThan(x, ivec4(end)));
}

uvec3 sums_of_row(int first, int end, int y) {
    uvec3 sums = uvec3(0u);
#ifdef STATES
    for (int start = first; start < end; start = (start | 15) + 1) {
        Blocks blocks = blocks_at(ivec2(start >> 4, y));
        for (int x = start; x < min((start | 15) + 1, end); ++x) {
            sums += color_of(states_in(blocks, x));
        }
    }
#else
    for (ivec2 four = ivec2(first >> 2, y); 4 * four.x < end; ++four.x) {
        ivec4 is_wanted = those_within(four.x, first, end);
#ifdef TRAILS
#define SUM(channel) sum_of(ivec4(trails_at(four, channel) * 255.0), is_wanted)
        sums += uvec3(SUM(0), SUM(1), SUM(2));
#else
        sums += sums_of_life(four, is_wanted);
#endif
    }
#endif
    return sums;
}

void main() {
    ivec2 first = first_cell + ivec2(gl_FragCoord.xy) * factor;
    ivec2 four = ivec2(first.x >> 2, first.y);
#ifdef FINE
    int i = first.x & 3;
    color = vec4(trails_at(four, 0)[i], trails_at(four, 1)[i], trails_at(four, 2)[i], 0.0);
#else
    ivec2 end = min(first + factor, end_cell);
    uvec3 sums = uvec3(0u);
    for (int y = first.y; y < end.y; ++y) {
        sums += sums_of_row(first.x, end.x, y);
    }
    uint cells = uint((end.x - first.x) * (end.y - first.y));
    uvec3 levels = (sums + cells / 2u) / cells;
    if (highlight > 0) {
        levels = highlighted(levels, sums_of_life(four, those_within(four.x, first.x, end.x)));
    }
    color = vec4(levels, 0u) / 255.0;
#endif
}
