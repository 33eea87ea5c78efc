// The glow style: trails as fog that shines and hides what is behind it.

// Interleaved gradient noise (Jimenez, 2014). Starting each ray a little apart turns banding into fine grain.
float grain() {
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy - middle, vec2(0.06711056, 0.00583715))));
}

vec3 levels_at(vec3 place) {
    vec3 levels = textureLod(volume, place, 0.0).rgb * vec3(inked);
#ifdef GL_ES // Its textures have no empty border to fade into.
    vec3 inside = clamp(min(place, 1.0 - place) * vec3(textureSize(volume, 0)) + 0.5, 0.0, 1.0);
    levels *= inside.x * inside.y * inside.z;
#endif
    return levels;
}

vec4 trace(Ray ray) {
    const float stride = 0.8;
    vec3 size = vec3(textureSize(volume, 0));
    float start = max(largest(exits(ray, vec3(end_voxel), vec3(first_voxel))), 0.0) + stride * grain();
    float finish = smallest(exits(ray, vec3(first_voxel), vec3(end_voxel)));

    vec3 toward_light = 2.5 * light_direction() / size;

    vec3 light = vec3(0.0);
    float clear = 1.0;
    for (float steps = 0.0; clear > 0.02; steps += 1.0) {
        float along = start + steps * stride;
#ifdef SKIP
        // It lands on the same points as it would have without skipping.
        for (bool empty = true; empty && along < finish; along = start + steps * stride) {
            ivec3 first = clamp(ivec3(ray.origin + along * ray.direction), first_voxel, end_voxel - 1);
            ivec3 end = first + 1;
            empty = grow_to_empty_space(first, end);
            float beyond = ceil((smallest(exits(ray, vec3(first), vec3(end))) - start) / stride);
            steps = empty ? max(steps + 1.0, beyond) : steps;
        }
#endif
        if (along >= finish) {
            break;
        }
        vec3 point = ray.origin + along * ray.direction;
        vec3 levels = levels_at(point / size);
        float strength = largest(levels);
        float opacity = 1.0 - exp(-0.6 * stride * strength);
        // Fog with more fog between it and the light is dimmer, which gives a dense cloud its shape.
        float shade = largest(levels_at(point / size + toward_light));
        float shine = (0.75 + 0.75 * strength) * (1.2 - 1.02 * sqrt(shade)) * (1.35 - 1.05 * depth_of(ray, along));
        // Squaring the shares keeps a mixture from paling to gray.
        vec3 hue = levels / max(strength, 1e-4);
        light += clear * opacity * shine * hue * hue;
        clear *= 1.0 - opacity;
    }
    // What is very bright spills a little into the other inks, as it does on film.
    vec3 exposure = light + 0.03 * dot(light, light) * vec3(inked);
    return vec4(legible(mix_inks(pow(1.0 - exp(-2.4 * exposure) + 1e-6, vec3(0.8)))), 0.0);
}
