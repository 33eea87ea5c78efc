// The glow style: trails as fog that shines and hides what is behind it.

// Interleaved gradient noise (Jimenez, 2014). Starting each ray a little apart turns banding into fine grain.
float grain() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy - middle, vec2(0.06711056, 0.00583715))));
}

vec3 trace(Ray ray) {
    const float stride = 0.8;
    vec3 size = vec3(textureSize(volume, 0));
    float start = max(largest(exits(ray, vec3(end_voxel), vec3(first_voxel))), 0.0) + stride * grain();
    float finish = smallest(exits(ray, vec3(first_voxel), vec3(end_voxel)));

    vec3 light = vec3(0.0);
    float clear = 1.0;
    float steps = 0.0;
    for (float along = start; along < finish && clear > 0.02; along = start + steps * stride) {
        vec3 point = ray.origin + along * ray.direction;
        ivec3 first = clamp(ivec3(point), first_voxel, end_voxel - 1);
        ivec3 end = first + 1;
        steps += 1.0;
        if (grow_to_empty_space(first, end)) {
            steps = max(steps, ceil((smallest(exits(ray, vec3(first), vec3(end))) - start) / stride));
            continue;
        }
        vec3 levels = textureLod(volume, point / size, 0.0).rgb;
        float strength = largest(levels);
        float opacity = 1.0 - exp(-0.55 * stride * strength * sqrt(strength));
        // Squaring the shares keeps a mixture from paling to gray.
        vec3 hue = levels / max(strength, 1e-4);
        float shine = (0.55 + 1.6 * strength) * (1.25 - 1.05 * depth_of(ray, along));
        light += clear * opacity * shine * hue * hue;
        clear *= 1.0 - opacity;
    }
    // What is very bright spills a little into the other inks, as it does on film.
    return mix_inks(1.0 - exp(-2.2 * (light + 0.1 * dot(light, light) / 3.0)));
}
