// 128 small numbers side by side, one binary digit of each in every member.
// The compiler drops the work on digits that are always zero.
struct Count {
    uvec4 ones;
    uvec4 twos;
    uvec4 fours;
    uvec4 eights;
    uvec4 sixteens;
};

const uvec4 none = uvec4(0u);

Count count_of(uvec4 cells) {
    return Count(cells, none, none, none, none);
}

// `a ^ ((a ^ b) & (a ^ c))` compiles to a sixth fewer instructions for NVIDIA's sm_90, and to 15% more for AMD's Navi 21.
// Neither has been timed on a card.
uvec4 majority(uvec4 a, uvec4 b, uvec4 c) {
    return (a & b) | (c & (a ^ b));
}

// Adds one digit of three numbers, and the two carries from the digit below.
uvec4 add_digit(uvec4 a, uvec4 b, uvec4 c, inout uvec4 saved, inout uvec4 carry) {
    uvec4 parity = a ^ b ^ c;
    uvec4 digit = parity ^ saved ^ carry;
    carry = majority(parity, saved, carry);
    saved = majority(a, b, c);
    return digit;
}

Count add(Count a, Count b, Count c) {
    uvec4 saved = none;
    uvec4 carry = none;
    Count sum;
    sum.ones = add_digit(a.ones, b.ones, c.ones, saved, carry);
    sum.twos = add_digit(a.twos, b.twos, c.twos, saved, carry);
    sum.fours = add_digit(a.fours, b.fours, c.fours, saved, carry);
    sum.eights = add_digit(a.eights, b.eights, c.eights, saved, carry);
    sum.sixteens = add_digit(a.sixteens, b.sixteens, c.sixteens, saved, carry);
    return sum;
}

Count add(uvec4 a, uvec4 b, uvec4 c) {
    return add(count_of(a), count_of(b), count_of(c));
}
