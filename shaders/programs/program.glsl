// Runs a rule program down a strip of blocks. A block is sixteen cells along a row, as the bytes of four words.
//
// gpu/program_code.cpp writes these from its circuit. Nothing of the program's own text is in them.
// UNIFORM_NODES works out what is the same for all cells, and starts the running tallies.
// RUNNING_TALLIES moves those down a row. They start WARM_UP rows above the strip, as if all cells up there were 0.
// BLOCK_TALLIES makes the other shared tallies of a block.
// CELL_NODES makes the rest for the four cells of a word, and sets `next`.
//
// Whoever includes this has fetch_block(channel, block), fetch_four(channel, word) and keep_four(channel, word, next).
// Blocks and words are counted from the first of the patch. They also have these, as gpu::ProgramWords describes:
// input_at(i): for each channel its parameters, and then the two words of each call of random().
// place_at(i): as in Whereabouts, its rows and then its columns.
// map_word(i): four cells of the map, whose rows lie end to end.

#include "program_tallies.glsl"

uniform int first_channel;
uniform int strip;
uniform ivec2 patch_origin;
uniform ivec2 patch_size;
// The rows among the places, or 0 in a world that is whole.
uniform int place_rows;
uniform ivec2 whole_size;
uniform int has_map;
uniform int generation;

const int inputs_of_channel = 96;
const int first_noise_key = 32;

// In GLSL the remainder of a negative is undefined, and so is division by 0.
ivec4 quotient(ivec4 a, ivec4 b) {
    ivec4 a_sign = a >> 31;
    ivec4 b_sign = b >> 31;
    uvec4 dividend = uvec4((a ^ a_sign) - a_sign);
    uvec4 divisor = max(uvec4((b ^ b_sign) - b_sign), 1u);
    uvec4 truncated = dividend / divisor;
    ivec4 signs_differ = a_sign ^ b_sign;
    ivec4 magnitude = ivec4(truncated) + (ivec4(notEqual(truncated * divisor, dividend)) & signs_differ);
    return ((magnitude ^ signs_differ) - signs_differ) & -ivec4(notEqual(b, ivec4(0)));
}

ivec4 remainder(ivec4 a, ivec4 b) {
    return (a - quotient(a, b) * b) & -ivec4(notEqual(b, ivec4(0)));
}

// A driver may take abs() never to be negative, which that of the lowest int is.
ivec4 magnitude(ivec4 a) {
    return (a ^ (a >> 31)) - (a >> 31);
}

ivec4 choose(ivec4 condition, ivec4 a, ivec4 b) {
#ifdef GL_ES // As for fetch_below().
    return b ^ (a ^ b) & -ivec4(notEqual(condition, ivec4(0)));
#else
    return ivec4(condition.x != 0 ? a.x : b.x, condition.y != 0 ? a.y : b.y, condition.z != 0 ? a.z : b.z, condition.w != 0 ? a.w : b.w);
#endif
}

ivec4 within(ivec4 state, ivec4 low, ivec4 high) {
    return ivec4(greaterThanEqual(state, low)) & ivec4(lessThanEqual(state, high));
}

// As in core/programs/arithmetic.hpp.
uvec4 scrambled(uvec4 word) {
    word = (word ^ word >> 16) * 0x85ebca6bu;
    word = (word ^ word >> 13) * 0xc2b2ae35u;
    return word ^ word >> 16;
}

ivec4 noise(int channel, int call, ivec4 x, ivec4 y) {
    int key = channel * inputs_of_channel + first_noise_key + 2 * call;
    uvec4 row = scrambled(uvec4(y ^ input_at(key)));
    return ivec4(scrambled(scrambled(uvec4(x) + row) ^ row ^ uint(input_at(key + 1))) >> 1);
}

int brightness_at(int x, int y) {
    if (has_map == 0 || uint(x) >= uint(whole_size.x) || uint(y) >= uint(whole_size.y)) {
        return 0;
    }
    int cell = y * whole_size.x + x;
    return int(map_word(cell >> 2) >> 8 * (cell & 3) & 255u);
}

ivec4 brightness_at(ivec4 x, ivec4 y) {
    return ivec4(brightness_at(x.x, y.x), brightness_at(x.y, y.y), brightness_at(x.z, y.z), brightness_at(x.w, y.w));
}

void find_places(ivec2 word, out ivec4 x, out ivec4 y) {
    x = patch_origin.x + min(4 * word.x + ivec4(0, 1, 2, 3), patch_size.x - 1);
    y = ivec4(patch_origin.y + word.y);
    if (place_rows > 0) {
        ivec2 row = place_at(y.x);
        ivec4 at = place_rows + row.x + x;
        x = ivec4(place_at(at.x).x, place_at(at.y).x, place_at(at.z).x, place_at(at.w).x);
        y = ivec4(place_at(at.x).y, place_at(at.y).y, place_at(at.z).y, place_at(at.w).y) + row.y;
    }
}

// Rows above `top` read as 0. Browsers make a branch of each ?:, and a hundred of those take minutes to compile.
uvec4 fetch_below(int top, int channel, ivec2 block) {
    return fetch_block(channel, ivec2(block.x, max(block.y, top))) & ~uint(block.y - top >> 31);
}

// `id` is the block along a row, the strip, and the channel from the first.
void run_strip(ivec3 id) {
    int channel = first_channel + id.z;
    int ahead = channel == 2 ? 0 : channel + 1;
    int behind = channel == 0 ? 2 : channel - 1;
    int first = id.y * strip;
    int top = first - WARM_UP / 2;
    UNIFORM_NODES
    for (ivec2 block = ivec2(id.x, first - WARM_UP); block.y < min(first + strip, patch_size.y); ++block.y) {
        RUNNING_TALLIES
        if (block.y >= first) {
            BLOCK_TALLIES
            for (int word = 0; word < 4; ++word) {
                ivec2 here = ivec2(4 * block.x + word, block.y);
                ivec4 next;
                CELL_NODES
                keep_four(channel, here, next);
            }
        }
    }
}
