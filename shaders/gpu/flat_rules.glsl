// What flat_counting.glsl keeps of a row, and how four rows decide the middle two.
//
// LIFE has a circuit of its own. Any other rule is RULE: straight-line code, generated from it, over the bits that
// favored() names. Those are the digits of a total, or BY_BLOCK the nine cells themselves.

#ifdef BY_BLOCK

struct Summary {
    uvec4 cells;
    uvec4 west;
    uvec4 east;
};

Summary summarize(uvec4 west, uvec4 cells, uvec4 east) {
    return Summary(cells, west, east);
}

uvec4 favored(Summary above, Summary here, Summary below) {
    uvec4 bit8 = above.west, bit7 = above.cells, bit6 = above.east;
    uvec4 bit5 = here.west, bit4 = here.cells, bit3 = here.east;
    uvec4 bit2 = below.west, bit1 = below.cells, bit0 = below.east;
    RULE
}

#else

// The cells, and the two digits of each one's sum with its neighbors in the row.
struct Summary {
    uvec4 cells;
    uvec4 ones;
    uvec4 twos;
};

Summary summarize(uvec4 west, uvec4 cells, uvec4 east) {
    return Summary(cells, west ^ cells ^ east, majority(west, cells, east));
}

#ifndef LIFE
Count count_of(Summary row) {
    return Count(row.ones, row.twos, none, none, none);
}

// `a` and `b` are the middle rows, so the compiler shares what depends on them alone.
uvec4 favored(Summary a, Summary b, Summary outer, uvec4 cells) {
    Count total = add(count_of(a), count_of(b), count_of(outer));
    uvec4 bit4 = total.eights, bit3 = total.fours, bit2 = total.twos, bit1 = total.ones, bit0 = cells;
    RULE
}
#else
// With the cell counted in, a total of 3 lives and a total of 4 stays as it is. The total is 3 or 4 where just one of
// `high`, `carry` and the outer row's twos is set. (So is a total of 2 from the outer row alone, but that one is even
// and its cell is dead.) A SAT solver found these gates of three inputs each, and the first three serve both middle
// rows, which makes 7.5 a word with the row sums.
uvec4 favored(Summary a, Summary b, Summary outer, uvec4 cells) {
    uvec4 high = majority(a.twos, b.twos, b.ones);
    uvec4 middle = majority(a.twos, b.twos, ~b.ones);
    uvec4 low = majority(a.ones, b.ones, middle);

    uvec4 carry = majority(middle, low, outer.ones);
    uvec4 three_or_four = (high | outer.twos) ^ (carry | high & outer.twos);
    uvec4 odd = a.ones ^ b.ones ^ outer.ones;
    return three_or_four & (odd | cells);
}
#endif

#endif

const Summary no_summary = Summary(none, none, none);

void decide(Summary above, Summary a, Summary b, Summary below, out uvec4 next_a, out uvec4 next_b) {
#ifdef BY_BLOCK
    next_a = favored(above, a, b);
    next_b = favored(a, b, below);
#else
    next_a = favored(a, b, above, a.cells);
    next_b = favored(a, b, below, b.cells);
#endif
}
