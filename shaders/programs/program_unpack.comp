#version 430
// Fills the window of a patch with a byte for each cell that is seen there, as far as one band has those. An invocation
// takes the 32 places of a word. All that are no cell get 0, whatever the band.

#include "invocation.glsl"
#include "topology.glsl"
#include "program_planes.glsl"

layout(binding = 0) uniform usampler2DArray ring;
layout(binding = 1) uniform usampler2DArray ages;
layout(binding = 0, rgba32ui) uniform uimage2DArray window;

// The place of its first cell, whose x is a multiple of 32, and those that are wanted.
uniform ivec2 window_origin;
uniform ivec2 first_place;
uniform ivec2 end_place;
// The row that the dispatch starts with.
uniform int first_row;
uniform int band_first_row;
uniform int band_rows;
uniform int first_channel;
uniform int present_layer;
// For each channel.
uniform ivec3 first_age_layer;
uniform ivec3 age_planes;
uniform ivec3 has_marks;

void fetch_word(int channel, ivec2 cell) {
    ivec2 texel = ivec2(cell.x >> 7, cell.y - band_first_row);
    planes[0] = word_in(texelFetch(ring, ivec3(texel, present_layer + channel), 0), cell.x >> 5);
#define FETCH(plane) planes[plane] = plane <= age_planes[channel] ? word_in(texelFetch(ages, ivec3(texel, first_age_layer[channel] + plane - 1), 0), cell.x >> 5) : 0u;
    EACH_AGE_PLANE(FETCH)
}

bool is_in_band(ivec2 cell) {
    return uint(cell.x) < uint(world_size.x) && uint(cell.y - band_first_row) < uint(band_rows);
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    int channel = first_channel + id.z;
    ivec2 first = ivec2(window_origin.x + 32 * id.x, first_row + id.y);
    ivec3 texel = ivec3(2 * id.x, first.y - window_origin.y, channel);
    ivec2 seen = cell_at(first);
    // In most words the places are the cells of one word too.
    if (first.x >= 0 && first.x + 32 <= world_size.x && seen.x == first.x && cell_at(first + ivec2(31, 0)) == seen + ivec2(31, 0) && uint(seen.y) < uint(world_size.y)) {
        if (is_in_band(seen)) {
            fetch_word(channel, seen);
            imageStore(window, texel, states_from(has_marks[channel] != 0, 0));
            imageStore(window, texel + ivec3(1, 0, 0), states_from(has_marks[channel] != 0, 16));
        }
        return;
    }
    for (int x = max(first.x, first_place.x & ~15); x < min(first.x + 32, end_place.x); x += 16) {
        ivec3 at = texel + ivec3((x - first.x) >> 4, 0, 0);
        uvec4 block = imageLoad(window, at);
        for (int i = max(first_place.x - x, 0); i < min(end_place.x - x, 16); ++i) {
            ivec2 cell = cell_at(ivec2(x + i, first.y));
            uvec4 its_one = uvec4(equal(ivec4(i >> 2), ivec4(0, 1, 2, 3))) << 8 * (i & 3);
            if (is_in_band(cell)) {
                fetch_word(channel, cell);
                block = block & ~(its_one * 255u) | its_one * (states_from(has_marks[channel] != 0, cell.x & 31).x & 255u);
            } else if (any(greaterThanEqual(uvec2(cell), uvec2(world_size)))) {
                block &= ~(its_one * 255u);
            }
        }
        imageStore(window, at, block);
    }
}
