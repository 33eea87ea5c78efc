// What the passes of the contrast stretch share.
uniform sampler2DArray image;
uniform ivec2 blocks;

// A block's levels, blurred a little: what is active spans several blocks, and the noise of ash does not.
vec3 density_at(ivec2 block) {
    vec3 sum = vec3(0.0);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            ivec2 at = clamp(block + ivec2(x, y), ivec2(0), blocks - 1);
            sum += float((2 - abs(x)) * (2 - abs(y))) * texelFetch(image, ivec3(at, 0), 0).rgb;
        }
    }
    return sum / 16.0;
}
