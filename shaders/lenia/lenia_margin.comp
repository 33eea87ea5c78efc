#version 430
// Fills one strip of a tile's margin with the cells that lie there, as far as one source tile has them. That may be the
// tile itself, many times over on a small torus.

#include "invocation.glsl"
#include "topology.glsl"
#include "lenia_tile.glsl"

layout(binding = 0, rgba8ui) uniform uimage2DArray levels;
layout(binding = 1, rgba8ui) readonly uniform uimage2DArray source;

// The strip, counted from the tile's first cell.
uniform ivec2 strip_first;
uniform ivec2 strip_end;
// These are in the world.
uniform ivec2 tile_origin;
uniform ivec2 source_origin;
uniform ivec2 source_size;

bool lies_in(ivec2 cell, ivec2 size) {
    return all(greaterThanEqual(cell, ivec2(0))) && all(lessThan(cell, size));
}

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    ivec2 first = ivec2((strip_first.x & ~3) + 4 * id.x, strip_first.y + id.y);
    uvec4 four = imageLoad(levels, level_texel(first, id.z));
    uint any_copied = 0u;
    for (int i = 0; i < 4; ++i) {
        ivec2 seen = cell_at(tile_origin + first + ivec2(i, 0));
        ivec2 cell = seen - source_origin;
        if (first.x + i < strip_first.x || first.x + i >= strip_end.x) {
            continue;
        }
        if (lies_in(cell, source_size)) {
            four[i] = imageLoad(source, level_texel(cell, id.z))[cell.x & 3];
            any_copied |= four[i];
        } else if (!lies_in(seen, world_size)) {
            four[i] = 0u;
        }
    }
    imageStore(levels, level_texel(first, id.z), four);
    if (any_copied != 0u) {
        marks[marks_of(first, id.z)].occupied = tick;
    }
}
