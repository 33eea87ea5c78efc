// A state lies across PLANES bit planes: the live cells, and then the binary digits of how long each has been dying.
struct Planes {
    uvec4 bits[PLANES];
};

// Loops would do, but a deep pass has hundreds, and unrolling those takes a compiler seconds.
#define EACH_PLANE(DO) DO(0) EACH_AGE_PLANE(DO)

// The next states. `favored` are the cells for which the rule says birth or survival, but a dying cell cannot be born.
Planes aged(Planes cells, uvec4 favored) {
    uvec4 dying = uvec4(0u);
    uvec4 expired = uvec4(~0u);
#define READ_AGE(i) dying |= cells.bits[i]; expired &= (LAST_AGE >> (i - 1) & 1) != 0 ? cells.bits[i] : ~cells.bits[i];
    EACH_AGE_PLANE(READ_AGE)
    Planes next;
    next.bits[0] = favored & ~dying;
    uvec4 carry = dying | cells.bits[0] & ~favored;
#define COUNT_UP(i) next.bits[i] = (cells.bits[i] ^ carry) & ~expired; carry &= cells.bits[i];
    EACH_AGE_PLANE(COUNT_UP)
    return next;
}
