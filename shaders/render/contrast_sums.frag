#version 330
// Sums up a grid of samples for each channel, leaving out empty space: their number, their densities and the squares of
// those, in three pixels of a row. The first pass has a row for each of the grid's, and the TOTAL pass adds those.

#include "contrast.glsl"

uniform int samples;

layout(location = 0) out vec4 sums;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < samples; ++i) {
#ifdef TOTAL
        sum += texelFetch(image, ivec3(pixel.x, i, 0), 0).rgb;
#else
        vec3 density = density_at((2 * ivec2(i, pixel.y) + 1) * blocks / (2 * samples));
        sum += pixel.x == 0 ? sign(density) : (pixel.x == 1 ? density : density * density);
#endif
    }
    sums = vec4(sum, 0.0);
}
