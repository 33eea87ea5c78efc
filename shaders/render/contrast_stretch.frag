#version 330
// Shows each channel dimly where it is as dense as usual, and brightly where it is much denser. In a soup, that is
// where it is active.

#include "contrast.glsl"

uniform sampler2DArray sums;
// The least excess that shows fully. Without it, the noise of a settled world would pass for activity.
uniform float least_span;

layout(location = 0) out vec4 levels;

void main() {
    vec3 count = max(texelFetch(sums, ivec3(0, 0, 0), 0).rgb, 1.0);
    vec3 mean = texelFetch(sums, ivec3(1, 0, 0), 0).rgb / count;
    vec3 deviation = sqrt(max(texelFetch(sums, ivec3(2, 0, 0), 0).rgb / count - mean * mean, 0.0));

    ivec2 block = ivec2(gl_FragCoord.xy);
    vec3 density = density_at(block);
    vec3 usual = 0.13 * min(density / max(mean, 0.002), 1.5);
    vec3 stretched = usual + 0.85 * smoothstep(0.15, 1.0, (density - mean) / max(2.7 * deviation, least_span));
    // A world whose shapes are larger than the blocks has contrast of its own, and a solid one has no other picture.
    vec3 own = texelFetch(image, ivec3(block, 0), 0).rgb;
    vec3 is_legible = max(smoothstep(0.16, 0.24, deviation), smoothstep(0.9, 1.0, mean));
    levels = vec4(mix(stretched, own, is_legible), 0.0);
}
