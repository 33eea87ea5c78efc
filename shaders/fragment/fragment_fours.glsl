// Reads the four cells that share a texel of trails. `four` counts such texels.

ivec4 four_bits(usampler2DArray cells, ivec2 four, int layer) {
    uint word = word_in(texelFetch(cells, ivec3(four.x >> 5, four.y, layer), 0), four.x >> 3);
    return ivec4(uvec4(word >> 4 * (four.x & 7)) >> uvec4(0u, 1u, 2u, 3u) & 1u);
}

ivec4 four_bytes(usampler2DArray cells, ivec2 four) {
    return bytes_of(word_in(texelFetch(cells, ivec3(four.x >> 2, four.y, 0), 0), four.x));
}
