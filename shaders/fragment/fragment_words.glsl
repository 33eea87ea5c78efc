// A table of words in a texture, where a compute shader would have a buffer. fragment::WordTable writes it.

uint word_at(usampler2DArray table, int index) {
    return word_in(texelFetch(table, ivec3(index >> 2 & 2047, index >> 13, 0), 0), index);
}
