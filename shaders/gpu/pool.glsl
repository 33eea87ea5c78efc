// The blocks of the infinite plane, in a hash table with open addressing. A block's place in the table is also its
// place in the texture, so a new one needs no allocator, and starts blank. None is ever removed.

// The cells of two generations, and then a set of planes for blocks on their way to or from the host.
layout(binding = 0, rgba32ui) uniform uimage2DArray pool;

// A key is a block's row and column in 16 bits each, and never 0.
layout(binding = 4, std430) coherent buffer Keys {
    uint keys[];
};
layout(binding = 0, std430) buffer Stamps {
    int stamps[];
};
layout(binding = 3, std430) buffer Status {
    uint blocks_used;
    // Not 0 once a block has found no place. The cells then mean nothing.
    uint has_overflowed;
    uint blocks_collected;
};

// The table has 2^capacity_shift places, and the texture 2^column_shift columns.
uniform int capacity_shift;
uniform int column_shift;
uniform int stamp;

const int most_probes = 64;
const int horizon = 16;

uint key_beside(uint key, int dx, int dy) {
    return key + uint(dx + dy * 65536);
}

int probed_place(uint key, int probe) {
    uint mixed = (key ^ key >> 15) * 0x2c1b3c6du;
    mixed = (mixed ^ mixed >> 13) * 0x9e3779b1u;
    return int(((mixed >> (32 - capacity_shift)) + uint(probe)) & ((1u << capacity_shift) - 1u));
}

// -1 for a block that is not there.
int place_of(uint key) {
    for (int probe = 0; probe < most_probes; ++probe) {
        int place = probed_place(key, probe);
        uint found = keys[place];
        if (found == key || found == 0u) {
            return found == key ? place : -1;
        }
    }
    return -1;
}

int find_or_add(uint key) {
    for (int probe = 0; probe < most_probes; ++probe) {
        int place = probed_place(key, probe);
        uint found = atomicCompSwap(keys[place], 0u, key);
        if (found == 0u) {
            atomicAdd(blocks_used, 1u);
        }
        if (found == key || found == 0u) {
            return place;
        }
    }
    has_overflowed = 1u;
    return 0;
}

ivec3 texel_of(int place, int row, int layer) {
    return ivec3(place & ((1 << column_shift) - 1), 32 * (place >> column_shift) + row, layer);
}

// Stamps the blocks within the horizon of some cells of one, and adds those that are missing. `corners` are the first
// and the last of the cells.
void stamp_around(uint key, ivec4 corners) {
    ivec2 from = -ivec2(lessThan(corners.xy, ivec2(horizon)));
    ivec2 to = ivec2(greaterThanEqual(corners.zw + horizon, ivec2(128, 32)));
    for (int dy = from.y; dy <= to.y; ++dy) {
        for (int dx = from.x; dx <= to.x; ++dx) {
            atomicMax(stamps[find_or_add(key_beside(key, dx, dy))], stamp);
        }
    }
}
