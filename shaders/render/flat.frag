#version 330
// Draws a flat world. If CRISP, a pixel shows the square under its center. Otherwise it shows the mean of all that it
// covers, which keeps small patterns from shimmering as they move. If FAR, it is at least half as bright as the
// brightest of them, so that nothing vanishes. HEXAGONS have slanted sides, so their pixels are always a mean.

#include "flat_color.glsl"
#include "flat_source.glsl"

// Positions count the source's cells or blocks from `base`, so that they stay small enough for a float.
uniform ivec2 base;
uniform vec2 frame_corner;
uniform float pixel_side;
uniform vec2 world_end;
uniform float frame_height;

layout(location = 0) out vec4 color;

vec3 levels_around(vec2 place) {
    bool is_inside = all(greaterThanEqual(place, vec2(0.0))) && all(lessThan(place, world_end));
    return is_inside ? levels_at(base + ivec2(place)) : outside;
}

#ifdef HEXAGONS
const float row_height = 0.8660254;

// The middle of the hexagon at a pixel. It mirrors Placement::cell_under in src/core/settings/view.cpp.
vec2 hexagon_under(vec2 pixel) {
    float down = pixel.y * pixel_side / row_height;
    vec2 at = frame_corner + vec2(pixel.x * pixel_side + 0.5 * down, down);
    // The nearest in the row above, and in the row below.
    vec2 y = floor(at.y - 0.5) + vec2(0.5, 1.5);
    vec2 dy = at.y - y;
    vec2 x = floor(at.x - 0.5 * dy) + 0.5;
    vec2 dx = at.x - 0.5 * dy - x;
    vec2 squared = dx * dx + 0.75 * dy * dy;
    return squared[0] <= squared[1] ? vec2(x[0], y[0]) : vec2(x[1], y[1]);
}
#endif

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, frame_height - gl_FragCoord.y);
    vec3 levels = outside;
    vec3 brightest = outside;
#if defined(HEXAGONS)
#ifdef CRISP
    const int samples = 2;
#else
    const int samples = 3;
#endif
    for (int i = 0; i < samples * samples; ++i) {
        vec2 offset = (vec2(i % samples, i / samples) + 0.5) / float(samples) - 0.5;
        vec3 here = levels_around(hexagon_under(pixel + offset));
        levels += (here - outside) / float(samples * samples);
        brightest = max(brightest, here);
    }
#elif defined(CRISP)
    levels = levels_around(frame_corner + pixel * pixel_side);
#else
    vec2 center = frame_corner + pixel * pixel_side;
    vec2 from = max(center - 0.5 * pixel_side, 0.0);
    vec2 to = min(center + 0.5 * pixel_side, world_end);
    // A pixel covers at most three blocks a side, unless a huge world is drawn into a handful of pixels.
    float stride = ceil(pixel_side / 64.0);
    for (float y = floor(from.y); y < to.y && from.y < to.y; y += stride) {
        for (float x = floor(from.x); x < to.x && from.x < to.x; x += stride) {
            vec2 covered = (min(vec2(x, y) + stride, to) - max(vec2(x, y), from)) / pixel_side;
            vec3 here = levels_at(base + ivec2(x, y));
            levels += covered.x * covered.y * (here - outside);
            brightest = max(brightest, here);
        }
    }
#endif
#ifdef FAR
    levels = mix(levels, brightest, 0.5);
#endif
    color = color_of(levels);
}
