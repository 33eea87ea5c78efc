// Sums over the sixteen cells of a block, side by side within words (SWAR).

// A total for each cell, word by word.
struct Sixteen {
    ivec4 a, b, c, d;
};

// Partial totals of 16 bits, for the even bytes of a block and for the odd ones.
struct Halves {
    uvec4 even, odd;
};

Sixteen sixteen_of(ivec4 totals) {
    return Sixteen(totals, totals, totals, totals);
}

// Those of the next word. After four calls the totals lie as they did, and no index was needed.
ivec4 take_four(inout Sixteen totals) {
    totals = Sixteen(totals.b, totals.c, totals.d, totals.a);
    return totals.d;
}

// 1 in each byte that lies from `low` to `high`. Adding carries into bit 8 from a byte that reaches a bound.
uvec4 bytes_within(uvec4 bytes, int low, int high) {
    uint to_low = uint(256 - clamp(low, 0, 256)) * 0x00010001u;
    uint past_high = uint(255 - clamp(high, -1, 255)) * 0x00010001u;
    uvec4 even = bytes & 0x00ff00ffu;
    uvec4 odd = bytes >> 8 & 0x00ff00ffu;
    return ((even + to_low & ~(even + past_high)) >> 8 & 0x00010001u) | (odd + to_low & ~(odd + past_high) & 0x01000100u);
}

void gather(inout uvec4 group, uvec4 bytes) {
    group += bytes;
}

void gather(inout Halves group, uvec4 bytes) {
    group.even += bytes & 0x00ff00ffu;
    group.odd += bytes >> 8 & 0x00ff00ffu;
}

void add_bytes(inout Sixteen totals, uvec4 group, int weight) {
    totals.a += bytes_of(group.x) * weight;
    totals.b += bytes_of(group.y) * weight;
    totals.c += bytes_of(group.z) * weight;
    totals.d += bytes_of(group.w) * weight;
}

ivec4 halves_of(uint even, uint odd) {
    return ivec4(even & 0xffffu, odd & 0xffffu, even >> 16, odd >> 16);
}

void add_halves(inout Sixteen totals, Halves group, int weight) {
    totals.a += halves_of(group.even.x, group.odd.x) * weight;
    totals.b += halves_of(group.even.y, group.odd.y) * weight;
    totals.c += halves_of(group.even.z, group.odd.z) * weight;
    totals.d += halves_of(group.even.w, group.odd.w) * weight;
}
