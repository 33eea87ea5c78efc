// Four cells along a row, as the bytes of a word from its lowest up.

ivec4 bytes_of(uint word) {
    return ivec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u);
}

uint word_of(uvec4 bytes) {
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

// A component by a number that may vary, which as an index could cost a trip to memory.
uint word_in(uvec4 words, int number) {
    uvec2 pair = (number & 2) == 0 ? words.xy : words.zw;
    return (number & 1) == 0 ? pair.x : pair.y;
}
