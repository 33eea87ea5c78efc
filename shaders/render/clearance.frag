#version 330
// Builds the map that lets rays skip empty space: for each brick of 4x4x4 voxels, the distance in bricks to the nearest
// one with anything in it.
//
// The OCCUPANCY pass marks the bricks. Three more passes then spread the distance, one along each axis.

#include "bricks.glsl"

layout(location = 0) out vec4 clearance;

const int farthest = 6;

#ifdef OCCUPANCY
uniform sampler3D volume;
// Which of a voxel's components the style draws, and how far its filter reaches into the next brick.
uniform vec4 shown;
uniform int reach;

float distance_at(ivec3 brick) {
    ivec3 first = max(4 * brick - reach, 0);
    ivec3 end = min(4 * brick + 4 + reach, textureSize(volume, 0));
    bool found = false;
    for (int z = first.z; z < end.z && !found; ++z) {
        for (int y = first.y; y < end.y && !found; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                found = found || dot(texelFetch(volume, ivec3(x, y, z), 0), shown) > 0.0;
            }
        }
    }
    return found ? 0.0 : float(farthest);
}
#else
uniform sampler2DArray earlier;
uniform ivec3 axis;

float distance_at(ivec3 brick) {
    float nearest = float(farthest);
    for (int offset = 1 - farthest; offset < farthest; ++offset) {
        ivec3 other = clamp(brick + offset * axis, ivec3(0), bricks - 1);
        float across = 255.0 * texelFetch(earlier, texel_of_brick(other), 0).r;
        nearest = min(nearest, max(across, abs(float(offset))));
    }
    return nearest;
}
#endif

void main() {
    clearance = vec4(distance_at(brick_at_texel(ivec2(gl_FragCoord.xy))) / 255.0);
}
