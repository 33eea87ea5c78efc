#version 330
// Copies all channels as bytes, with a margin of what is seen beyond the edges, for fragment_program.frag.

#include "fragment_channels.glsl"
#include "topology.glsl"

// In blocks, and in rows.
uniform ivec2 margin;

layout(location = 0) out uvec4 red;
layout(location = 1) out uvec4 green;
layout(location = 2) out uvec4 blue;

bool is_cell(ivec2 place) {
    return all(lessThan(uvec2(place), uvec2(world_size)));
}

void main() {
    ivec2 first = (ivec2(gl_FragCoord.xy) - margin) * ivec2(16, 1);
    ivec2 seen = cell_at(first);
    // In most blocks the places are the cells of one block too, and one turn of the loop does.
    bool is_whole = seen.x == first.x && is_cell(seen) && first.x + 16 <= world_size.x && cell_at(first + ivec2(15, 0)) == seen + ivec2(15, 0);
    Blocks window = Blocks(uvec4(0u), uvec4(0u), uvec4(0u));
    for (int i = 0; i < (is_whole ? 1 : 16); ++i) {
        ivec2 cell = cell_at(first + ivec2(i, 0));
        if (is_cell(cell)) {
            Blocks blocks = blocks_at(ivec2(cell.x >> 4, cell.y));
            uvec3 states = states_in(blocks, cell.x);
            uvec4 its_one = uvec4(equal(ivec4(i >> 2), ivec4(0, 1, 2, 3))) << 8 * (i & 3);
            window.red |= is_whole ? blocks.red : its_one * states.r;
            window.green |= is_whole ? blocks.green : its_one * states.g;
            window.blue |= is_whole ? blocks.blue : its_one * states.b;
        }
    }
    red = window.red;
    green = window.green;
    blue = window.blue;
}
