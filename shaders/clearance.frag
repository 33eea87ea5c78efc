#version 330
// Builds the map that lets rays skip empty space: for each brick of 8x8x8 voxels, the distance in bricks to the nearest
// one with anything in it. The bricks' layers lie one below another in a flat texture.
//
// The OCCUPANCY pass marks the bricks. Three more passes then spread the distance, one along each axis.

uniform ivec3 bricks;

out vec4 clearance;

const int farthest = 12;

#ifdef OCCUPANCY
uniform sampler3D volume;
// Which of a voxel's components the style draws, and how far its filter reaches into the next brick.
uniform vec4 shown;
uniform int reach;

float distance_at(ivec3 brick) {
    ivec3 first = max(8 * brick - reach, 0);
    ivec3 end = min(8 * brick + 8 + reach, textureSize(volume, 0));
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
    for (int offset = -farthest; offset <= farthest; ++offset) {
        ivec3 other = clamp(brick + offset * axis, ivec3(0), bricks - 1);
        float across = 255.0 * texelFetch(earlier, ivec3(other.x, other.z * bricks.y + other.y, 0), 0).r;
        nearest = min(nearest, max(across, float(abs(offset))));
    }
    return nearest;
}
#endif

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    clearance = vec4(distance_at(ivec3(at.x, at.y % bricks.y, at.y / bricks.y)) / 255.0);
}
