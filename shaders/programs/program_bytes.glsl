// Four cells along a row, as the bytes of a word from its lowest up.

ivec4 bytes_of(uint word) {
    return ivec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u);
}

uint word_of(uvec4 bytes) {
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

// A component by a number that may vary, which as an index could cost a trip to memory.
uint word_in(uvec4 words, int number) {
#ifdef GL_ES // Browsers make a branch of each ?:, which is slow to compile.
    uvec2 pair = words.xy ^ (words.xy ^ words.zw) & uint(number << 30 >> 31);
    return pair.x ^ (pair.x ^ pair.y) & uint(number << 31 >> 31);
#else
    uvec2 pair = (number & 2) == 0 ? words.xy : words.zw;
    return (number & 1) == 0 ? pair.x : pair.y;
#endif
}

// 1 in each byte that is not 0.
uvec4 are_set(uvec4 bytes) {
    return ((bytes & 0x7f7f7f7fu) + 0x7f7f7f7fu | bytes) >> 7 & 0x01010101u;
}

// Sixteen bits as bytes.
uvec4 spread(uint bits) {
    return (uvec4(bits) >> uvec4(0u, 4u, 8u, 12u) & 15u) * 0x00204081u & 0x01010101u;
}
