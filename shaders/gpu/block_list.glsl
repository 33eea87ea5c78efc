// The lists of the blocks that are awake. A block is a group wide and 32 rows high.

// The sizes of two indirect dispatches over a list: with an invocation for each block, and with a work group.
struct Dispatches {
    uint by_invocations[3];
    uint by_groups[3];
};

layout(binding = 2, std430) buffer Headers {
    Dispatches headers[];
};
// Each list has room for the blocks of one channel in one region, and may run on into that of the next channels.
layout(binding = 6, std430) buffer Lists {
    uint entries[];
};

uniform int list_room;
// The list that a dispatch goes through.
uniform int list;

uint list_length() {
    return headers[list].by_groups[0];
}

// Its column, its row within its band, and its channel.
ivec3 listed_block(uint task) {
    uint entry = entries[uint(list * list_room) + task];
    return ivec3(entry & 0x3fffu, entry >> 14 & 0x3fffu, entry >> 28);
}

void add_entry(int which, uint entry) {
    uint place = atomicAdd(headers[which].by_groups[0], 1u);
    if (place % 128u == 0u) {
        atomicAdd(headers[which].by_invocations[0], 1u);
    }
    entries[uint(which * list_room) + place] = entry;
}

void add_to_list(int which, ivec3 block) {
    add_entry(which, uint(block.x | block.y << 14 | block.z << 28));
}
