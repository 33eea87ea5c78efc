// Judges 128 cells by a rule tree. Whoever includes this has filled in `bits`: for each plane, the nine cells from the
// bottom right to the top left.
//
// A tree comes as CIRCUIT, straight-line code that sets `next` from `bits`. One that is too large for that is walked for
// each cell that is near another, from ROOT, through the offsets of EACH_INPUT. That reads RuleTree::nodes through
// entries_at(). With MARKS, a state is its own bits.

uvec4 next[PLANES];

#ifndef CIRCUIT
// Of each word. It is undefined for 0.
uvec4 lowest_bits(uvec4 words) {
#if __VERSION__ >= 400
    return uvec4(findLSB(words));
#else
    return (floatBitsToUint(vec4(words & 0u - words)) >> 23) - 127u;
#endif
}

// StateCode, for a cell of each word.
#ifdef MARKS
uvec4 state_of(uvec4 alive, uvec4 age) {
    return 2u * age + alive;
}

uvec4 bits_of(uvec4 state) {
    return state;
}
#else
uvec4 state_of(uvec4 alive, uvec4 age) {
    return age + (min(age, 1u) | alive);
}

uvec4 bits_of(uvec4 state) {
    return 2u * (max(state, 1u) - 1u) + uvec4(equal(state, uvec4(1u)));
}
#endif

// RuleTree::follow, for a cell of each word.
uvec4 look_up(uvec4 node, uint depth, int neighbor, uvec4 x) {
    uvec4 age = uvec4(0u);
#define ADD_DIGIT(plane) age |= (bits[9 * plane + neighbor] >> x & 1u) << (plane - 1);
    EACH_AGE_PLANE(ADD_DIGIT)
    return entries_at(node + entries_at(depth * STATES + state_of(bits[neighbor] >> x & 1u, age)));
}

void walk(uvec4 inside) {
    uvec4 wanted = uvec4(BIRTHS_FROM_NOTHING);
#define GATHER(plane) for (int i = 0; i < 9; ++i) { wanted |= bits[9 * plane + i]; } next[plane] = uvec4(0u);
    GATHER(0)
    EACH_AGE_PLANE(GATHER)
    for (wanted &= inside; wanted != uvec4(0u); wanted &= wanted - 1u) {
        uvec4 x = lowest_bits(wanted) & 31u;
        uvec4 state = uvec4(ROOT);
        uint depth = 0u;
#define LOOK_UP(neighbor) state = look_up(state, depth++, neighbor, x);
        EACH_INPUT(LOOK_UP)
        uvec4 digits = bits_of(state * min(wanted, 1u));
#define PUT_DIGIT(plane) next[plane] |= (digits >> plane & 1u) << x;
        PUT_DIGIT(0)
        EACH_AGE_PLANE(PUT_DIGIT)
    }
}
#endif

void judge_by_tree(uvec4 inside) {
#ifdef CIRCUIT
    CIRCUIT
#else
    walk(inside);
#endif
}
