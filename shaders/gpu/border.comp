#version 430
// Copies a band's share of the border of one bit plane, for each channel: with SIDES the words beside the world, and
// otherwise the rows above and below it.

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

// Gathers the cells of a row from span.x up to span.y, which lie in one word.
void gather(int channel, int y, ivec2 span) {
    span = clamp(span, -border_reach, world_size.x + border_reach);
    uint own = 0u;
    uint cells = 0u;
    for (int x = span.x; x < span.y; ++x) {
        ivec2 at = cell_at(ivec2(x, y)) - ivec2(0, band_first_row);
        if (at.y >= 0 && at.y < band_rows) {
            uvec4 group = texelFetch(band, ivec3(at.x >> 7, at.y, first_layer + channel * layer_stride), 0);
            own |= 1u << (x & 31);
            cells |= (group[at.x >> 5 & 3] >> (at.x & 31) & 1u) << (x & 31);
        }
    }
    int offset = border_offset(channel, plane, span.x >> 5, y);
#ifdef SIDES
    // No other invocation has this word, unless another band has some of its cells.
    if (own != 0u && bitCount(own) == span.y - span.x) {
        border[offset] = cells;
        return;
    }
#endif
    if (own != 0u) {
        atomicAnd(border[offset], ~own);
        atomicOr(border[offset], cells);
    }
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
#ifdef SIDES
    int word = id.x - border_margin + (id.x < border_margin ? 0 : border_inner_words);
    gather(id.z, id.y, ivec2(word < 0 ? 32 * word : max(32 * word, world_size.x), 32 * word + 32));
#else
    // An invocation waits for each of its cells in turn, so it takes only a quarter of a word.
    gather(id.z, id.y - border_reach + (id.y < border_reach ? 0 : border_height), 8 * id.x - 32 * border_margin + ivec2(0, 8));
#endif
}
