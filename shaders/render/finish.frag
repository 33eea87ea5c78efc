#version 330
// Turns light into a picture: with any BLOOM, the gain, any GRADIENT, and for ALPHA without its background.

#include "exposure.glsl"
#include "light.glsl"

uniform sampler2DArray glow;
uniform int block_side;
uniform float bloom;
uniform float gain;
// A row of colors.
uniform sampler2DArray ramp;
uniform float ramp_strength;
// The largest noise that cannot change a color which the target holds exactly.
uniform float dither;

layout(location = 0) out vec4 color;

vec3 finished(vec3 light) {
    vec3 shown = to_screen(gain * light);
#ifdef GRADIENT
    int last = textureSize(ramp, 0).x - 1;
    float place = (shown.r + shown.g + shown.b) / 3.0 * float(last);
    int stop = min(int(place), last - 1);
    vec3 mapped = mix(texelFetch(ramp, ivec3(stop, 0, 0), 0).rgb, texelFetch(ramp, ivec3(stop + 1, 0, 0), 0).rgb, place - float(stop));
    shown = mix(shown, mapped, ramp_strength);
#endif
    return shown;
}

// The color that gives `shown` when it is laid over the background. It is as opaque as that takes, or as its cells are.
vec4 without_background(vec3 shown, float coverage) {
    vec3 ground = finished(background_light);
    vec3 room = mix(ground, 1.0 - ground, greaterThan(shown, ground));
    // Half floats are off by a little, which must not tint the background.
    vec3 needed = max(abs(shown - ground) - 0.0005, 0.0) / max(room - 0.0005, 0.001);
    float alpha = min(max(max(needed.r, needed.g), max(needed.b, coverage)), 1.0);
    return vec4(alpha > 0.0 ? ground + (shown - ground) / alpha : ground, alpha);
}

void main() {
    vec4 light = exposed_at(ivec2(gl_FragCoord.xy));
    vec2 pixel = vec2(part_origin) + vec2(gl_FragCoord.x, float(part_size.y) - gl_FragCoord.y);
#ifdef BLOOM
    vec2 size = vec2(textureSize(glow, 0).xy);
    vec3 halo = textureLod(glow, vec3(clamp(pixel / float(block_side), vec2(0.5), size - 0.5) / size, 0.0), 0.0).rgb;
    // Ink that is darker than the ground bleeds into what is lighter. Taking its halo away would turn the ink black.
    vec3 bled = clamp(light.rgb - background_light - halo, vec3(0.0), max(-halo, 0.0));
    light.rgb += bloom * max(halo, 0.0) - min(bloom, 1.0) * bled;
#endif
    color = vec4(finished(light.rgb), 1.0);
#if defined(ALPHA)
    color = without_background(color.rgb, light.a);
#elif defined(BLOOM)
    // Interleaved gradient noise (Jimenez, 2014), or a dim glow would show its steps.
    color.rgb += dither * (2.0 * fract(52.9829189 * fract(dot(mod(pixel, 1024.0), vec2(0.06711056, 0.00583715)))) - 1.0);
#endif
}
