// The layers of a volume's bricks lie side by side in one flat texture, in rows of 2^layer_shift, so that a single draw
// can fill all of them.
uniform ivec3 bricks;
uniform int layer_shift;

ivec3 texel_of_brick(ivec3 brick) {
    return ivec3(brick.xy + bricks.xy * ivec2(brick.z & (1 << layer_shift) - 1, brick.z >> layer_shift), 0);
}

// Beyond the last layer, that one again.
ivec3 brick_at_texel(ivec2 texel) {
    ivec2 place = texel / bricks.xy;
    return ivec3(texel - place * bricks.xy, min((place.y << layer_shift) + place.x, bricks.z - 1));
}
