#version 430
// Copies a band's share of the border of one bit plane, for each channel.

#define BORDER
#define GATHERS
#include "invocation.glsl"
#include "topology.glsl"
#include "border.glsl"

layout(binding = 0) uniform usampler2DArray band;

uniform int band_first_row;
uniform int band_rows;
uniform int plane;
// The plane's layer in the first channel, and the way to the next channel's.
uniform int first_layer;
uniform int layer_stride;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    // An invocation waits for each of its cells in turn, so above and below the world it takes only a quarter of a
    // word. Beside the world it takes a word, which for most rules has one cell.
    int word;
    int y;
    ivec2 span;
    if (id.x < 4 * outer_words()) {
        int row = id.x / 4 / outer_row_words();
        word = id.x / 4 - row * outer_row_words() - border_margin;
        y = row - border_reach + (row < border_reach ? 0 : border_height);
        span = 32 * word + 8 * (id.x & 3) + ivec2(0, 8);
    } else {
        int index = id.x - 4 * outer_words();
        y = index / side_words();
        word = index - y * side_words() - border_margin;
        word += word < 0 ? 0 : border_inner_words;
        span = ivec2(word < 0 ? 32 * word : max(32 * word, world_size.x), 32 * word + 32);
    }
    uint own = 0u;
    uint cells = 0u;
    for (int x = max(span.x, -border_reach); x < min(span.y, world_size.x + border_reach); ++x) {
        ivec2 at = cell_at(ivec2(x, y)) - ivec2(0, band_first_row);
        if (at.y >= 0 && at.y < band_rows) {
            uvec4 group = texelFetch(band, ivec3(at.x >> 7, at.y, first_layer + id.z * layer_stride), 0);
            own |= 1u << (x & 31);
            cells |= (group[at.x >> 5 & 3] >> (at.x & 31) & 1u) << (x & 31);
        }
    }
    if (own != 0u) {
        int offset = border_offset(id.z, plane, word, y);
        atomicAnd(border[offset], ~own);
        atomicOr(border[offset], cells);
    }
}
