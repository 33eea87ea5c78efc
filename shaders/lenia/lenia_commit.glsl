// Stores the next levels of four cells of a tile, as far as it is not MASKED, and their TRAILS. With TRANSITION those
// move only where a level does.
#include "lenia_brightness.glsl"

layout(binding = 0) uniform usampler2DArray levels;
layout(binding = 0, rgba8ui) writeonly uniform uimage2DArray next_levels;
#ifdef TRAILS
layout(binding = 1, rgba32f) uniform image2DArray trails;
#endif

#ifdef MASKED
// As in Tile.
layout(binding = 7, std430) readonly buffer Mask {
    uint open_cells[];
};
#endif

uniform float v0;

ivec4 levels_before(ivec2 first, int channel) {
    return ivec4(texelFetch(levels, level_texel(first, channel), 0)) * in_tile(first);
}

void commit(ivec2 first, int channel, ivec4 before, ivec4 after) {
    after *= in_tile(first);
#ifdef MASKED
    uint open = open_cells[first.y * ((tile_size.x + 31) >> 5) + (first.x >> 5)] >> (first.x & 31);
    after *= ivec4(uvec4(open) >> uvec4(0u, 1u, 2u, 3u) & 1u);
#endif
    imageStore(next_levels, level_texel(first, channel), uvec4(after));
    // The generation after this one goes where `before` is now.
    bool is_unfinished = before != ivec4(0);
#ifdef TRAILS
    vec4 old = imageLoad(trails, trail_texel(first, channel));
    precise vec4 trail = max(brightness_of(after), old - v0);
#ifdef TRANSITION
    trail = mix(trail, old, equal(before, after));
#else
    is_unfinished = is_unfinished || ivec4(notEqual(trail, old)) * in_tile(first) != ivec4(0);
#endif
    imageStore(trails, trail_texel(first, channel), trail);
#endif
    if (after != ivec4(0)) {
        marks[marks_of(first, channel)].occupied = tick + 1u;
    }
    if (is_unfinished) {
        marks[marks_of(first, channel)].unfinished = tick + 1u;
    }
}
