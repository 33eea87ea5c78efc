// A texel of cells is a group: 128 cells of one row and channel, with cell x at bit x % 32 of component x / 32.
// A band's ring holds three layers, one for each channel, for each generation that it keeps.

// The cells of a group from `first` up to `end`. Either may lie outside it.
uvec4 run_of_cells(int first, int end) {
    const ivec4 starts = ivec4(0, 32, 64, 96);
    uvec4 counts_below_first = uvec4(clamp(first - starts, 0, 32));
    uvec4 counts_below_end = uvec4(clamp(end - starts, 0, 32));
    // A shift by 32 is undefined, so shift by one half and then the other.
    uvec4 from_first = uvec4(~0u) << (counts_below_first >> 1) << ((counts_below_first + 1u) >> 1);
    uvec4 from_end = uvec4(~0u) << (counts_below_end >> 1) << ((counts_below_end + 1u) >> 1);
    return from_first & ~from_end;
}

#if __VERSION__ >= 400
uint count_cells(uvec4 cells) {
    ivec4 counts = bitCount(cells);
    return uint(counts.x + counts.y + counts.z + counts.w);
}
#endif
