// The solid style: voxels as cubes, under a key light with shadows, a sky light and ambient occlusion.

struct Hit {
    ivec3 voxel;
    ivec3 normal;
    float along;
};

// A bit for each channel that is drawn and has a cell in the voxel.
int channels_in(vec4 texel) {
    return int(255.0 * texel.a + 0.5) & (inked.r + 2 * inked.g + 4 * inked.b);
}

// How far the voxels around the eye are left out, squared. An eye inside a cell would see nothing but that.
float hollow = 0.0;

bool is_solid(ivec3 voxel) {
    vec3 from_eye = vec3(voxel) + 0.5 - eye;
    return channels_in(texelFetch(volume, voxel, 0)) != 0 && dot(from_eye, from_eye) >= hollow;
}

// 1 on the axis with the smallest value.
ivec3 first_axis(vec3 values) {
    return values.x <= min(values.y, values.z) ? ivec3(1, 0, 0) : (values.y <= values.z ? ivec3(0, 1, 0) : ivec3(0, 0, 1));
}

// Walks from box to box: voxels, or whole blocks of empty space.
bool find_hit(Ray ray, out Hit hit) {
    ivec3 forward = ivec3(sign(ray.direction));
    vec3 entries = exits(ray, vec3(end_voxel), vec3(first_voxel));
    hit.along = max(largest(entries), 0.0);
    hit.normal = -forward * first_axis(-entries);
    hit.voxel = clamp(ivec3(floor(ray.origin + hit.along * ray.direction)), first_voxel, end_voxel - 1);
    bool inside = hit.along < smallest(exits(ray, vec3(first_voxel), vec3(end_voxel)));
    while (inside && !is_solid(hit.voxel)) {
        ivec3 first = hit.voxel;
        ivec3 end = first + 1;
        grow_to_empty_space(first, end);
        vec3 ways_out = exits(ray, vec3(first), vec3(end));
        ivec3 axis = first_axis(ways_out);
        hit.along = smallest(ways_out);
        hit.normal = -forward * axis;
        // Whole numbers settle the step across the face, and no axis goes backward, so rounding cannot stall a ray.
        ivec3 reached = clamp(ivec3(floor(ray.origin + hit.along * ray.direction)), first, end - 1);
        ivec3 beyond = (forward + 1) / 2 * (end - first + 1) + first - 1;
        hit.voxel = forward * max(forward * hit.voxel, forward * (reached + axis * (beyond - reached)));
        inside = is_shown(hit.voxel);
    }
    return inside;
}

float solid_at(ivec3 voxel) {
    return is_shown(voxel) && is_solid(clamp(voxel, first_voxel, end_voxel - 1)) ? 1.0 : 0.0;
}

// How much of the sky a point on a face sees past the eight voxels around the one in front of it.
float openness(Hit hit, vec3 point) {
    ivec3 front = hit.voxel + hit.normal;
    ivec3 axis = hit.normal * hit.normal; // Intel's driver for macOS has miscompiled abs() of integers.
    ivec3 across = axis.zxy;
    ivec3 along = axis.yzx;
    vec2 place = vec2(dot(point - vec3(hit.voxel), vec3(across)), dot(point - vec3(hit.voxel), vec3(along)));
    float blocked = 0.0;
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 side = ivec2(corner & 1, corner >> 1) * 2 - 1;
        float a = solid_at(front + side.x * across);
        float b = solid_at(front + side.y * along);
        float between = max(solid_at(front + side.x * across + side.y * along), a * b);
        vec2 weights = clamp(0.5 + vec2(side) * (place - 0.5), 0.0, 1.0);
        blocked += weights.x * weights.y * (a + b + between);
    }
    return 1.0 - 0.21 * blocked;
}

// Cells are brighter the longer they have lived, and the dying fade with their trails.
vec3 albedo(ivec3 voxel) {
    vec4 texel = texelFetch(volume, voxel, 0);
    vec3 occupied = vec3((ivec3(channels_in(texel)) >> ivec3(0, 1, 2)) & 1);
    vec3 levels = occupied * mix(vec3(0.62), vec3(1.0), sqrt(texel.rgb));
    return legible(mix_inks(levels));
}

vec4 trace(Ray ray) {
    hollow = 0.0;
    float radius = max(largest(vec3(textureSize(volume, 0))) / 4.0, 4.0);
    hollow = solid_at(ivec3(floor(eye))) * radius * radius;
    Hit hit;
    if (!find_hit(ray, hit)) {
        return vec4(background, 0.0);
    }
    vec3 normal = vec3(hit.normal);
    vec3 point = ray.origin + hit.along * ray.direction;

    vec3 to_light = light_direction();
    float key = max(dot(normal, to_light), 0.0);
    Hit blocker;
    vec3 on_face = clamp(point, vec3(hit.voxel) + 0.01, vec3(hit.voxel) + 0.99) + 0.02 * normal;
    if (key > 0.0 && find_hit(make_ray(on_face, to_light), blocker)) {
        key *= 0.3 * min(blocker.along / 24.0, 1.0); // Far shadows are paler.
    }
    float sky = 0.6 - 0.14 * normal.y + 0.07 * dot(normal, axes[0]);
    float open = openness(hit, point);
    vec3 light = sky * open * vec3(0.92, 0.97, 1.08) + 0.8 * key * mix(open, 1.0, 0.5) * vec3(1.08, 1.0, 0.9);

    float depth = depth_of(ray, hit.along);
    return vec4(mix(albedo(hit.voxel) * light, background, 0.6 * depth * depth), 1.0);
}
