#version 330
// Marches a ray through the volume for each pixel. Positions count voxels, with y down and z away.

#include "bricks.glsl"
#include "light.glsl"
#include "palette.glsl"

// A voxel holds three color bytes, and in alpha a bit for each channel with a cell that is not dead.
uniform sampler3D volume;
uniform sampler2DArray clearances;
// What the cut plane leaves of the volume.
uniform ivec3 first_voxel;
uniform ivec3 end_voxel;

uniform vec3 eye;
// The camera's right, down and forward directions.
uniform mat3 axes;
// Where the frame's middle is, in gl_FragCoord's terms, and a pixel's side at a distance of 1.
uniform vec2 middle;
uniform float pixel_side;
uniform int samples;
// 1 for each channel whose ink differs from the background. The others are left out, so that they hide nothing.
uniform ivec3 inked;

layout(location = 0) out vec4 color;

struct Ray {
    vec3 origin;
    vec3 direction;
    vec3 reciprocal;
};

Ray make_ray(vec3 origin, vec3 direction) {
    const float tiny = 1e-7; // Stands in for zero, which has no reciprocal.
    direction = mix(direction, vec3(tiny), lessThan(abs(direction), vec3(tiny)));
    return Ray(origin, direction, 1.0 / direction);
}

float smallest(vec3 values) {
    return min(min(values.x, values.y), values.z);
}

float largest(vec3 values) {
    return max(max(values.x, values.y), values.z);
}

// How far along the ray it leaves a box's slab on each axis. With the corners swapped, where it enters.
vec3 exits(Ray ray, vec3 first, vec3 end) {
    return (mix(first, end, greaterThan(ray.direction, vec3(0.0))) - ray.origin) * ray.reciprocal;
}

bool is_shown(ivec3 voxel) {
    return all(greaterThanEqual(voxel, first_voxel)) && all(lessThan(voxel, end_voxel));
}

// Grows a box of one voxel to the empty bricks around it, if its own brick is empty.
bool grow_to_empty_space(inout ivec3 first, inout ivec3 end) {
#ifdef SKIP
    ivec3 brick = first >> 2;
    int clearance = int(255.0 * texelFetch(clearances, texel_of_brick(brick), 0).r + 0.5);
    if (clearance > 0) {
        first = 4 * (brick - clearance + 1);
        end = 4 * (brick + clearance);
        return true;
    }
#endif
    return false;
}

// 0 at the front of the world and 1 at its back.
float depth_of(Ray ray, float along) {
    vec3 size = vec3(textureSize(volume, 0));
    return clamp(0.5 + (along - dot(0.5 * size - ray.origin, ray.direction)) / length(size), 0.0, 1.0);
}

// The light rides with the camera, above its left shoulder, so that no side of an orbit is in the dark.
vec3 light_direction() {
    return normalize(axes * vec3(-0.62, -0.45, -0.5) + vec3(0.0, -0.3, 0.0));
}

// In the dark, pure blue is too dim to show a shape, and pure red nearly so.
// They take a little of the colors beside them.
vec3 legible(vec3 ink) {
    if (largest(background) > 0.5) {
        return ink;
    }
    vec3 excess = max(ink - background - max(ink.gbr, ink.brg), 0.0);
    return ink + mat3(0.0, 0.2, 0.16, 0.16, -0.06, 0.2, 0.14, 0.4, 0.0) * excess;
}

// Each has a trace() that gives a ray's color, and 1 if it met something solid.
#ifdef GLOW
#include "volume_glow.glsl"
#else
#include "volume_solid.glsl"
#endif

void main() {
    const vec2 rotated_grid[4] = vec2[](vec2(0.125, 0.375), vec2(0.375, -0.125), vec2(-0.125, -0.375), vec2(-0.375, 0.125));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; ++i) {
        vec2 pixel = gl_FragCoord.xy - middle + (samples > 1 ? rotated_grid[i] : vec2(0.0));
        sum += trace(make_ray(eye, normalize(axes * vec3(pixel.x * pixel_side, -pixel.y * pixel_side, 1.0))));
    }
    color = for_surface(sum.rgb / float(samples), sum.a / float(samples));
}
