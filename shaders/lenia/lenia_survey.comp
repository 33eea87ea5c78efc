#version 430
// Lists the blocks of a tile that have anything to do. The list is cut into shifts, which are dispatched one by one so
// that none runs for long.

#include "invocation.glsl"
#include "lenia_tile.glsl"
#include "lenia_tasks.glsl"
#include "tally.glsl"

// For each shift, the three sizes of an indirect dispatch. The first counts its tasks.
layout(binding = 3, std430) buffer Shifts {
    uint shifts[];
};

uniform int shift_tasks;
// In blocks.
uniform int reach;
// For each channel, a bit for those that its future depends on.
uniform uvec3 sources;
// Whether the marks are not to be trusted, or empty space comes alive.
uniform bool takes_all;

void main() {
    ivec3 id;
    if (!find_invocation(id)) {
        return;
    }
    uint near = takes_all ? 7u : 0u;
    for (int source = 0; source < 3; ++source) {
        for (int y = -reach; y <= reach && (sources[id.z] >> source & 1u) != 0u; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                near |= uint(marks[marks_of((id.xy + ivec2(x, y)) * block_side, source)].occupied == tick) << source;
            }
        }
    }
    if (near != 0u || marks[marks_of(id.xy * block_side, id.z)].unfinished == tick) {
        add_to_tally(1u);
        int shift = ((id.z * extent.y + id.y) * extent.x + id.x) / shift_tasks;
        uint place = atomicAdd(shifts[3 * shift], 1u);
        tasks[uint(shift * shift_tasks) + place] = uint(id.x | id.y << 10 | id.z << 20) | near << 22;
    }
}
