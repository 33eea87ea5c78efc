// The stamps that keep the blocks of a bounded world awake. src/engine/cells/packed/sleep_clock.hpp explains them.

layout(binding = 0, std430) buffer Stamps {
    // What crosses a twisted edge is taken to come out anywhere along the rim, so each channel's has a stamp.
    int rim_stamps[4];
    int stamps[];
};

const ivec2 block_size = ivec2(128, 32);

// In cells.
uniform ivec2 world_size;
uniform int horizon;
// For x and y, 1 where the edges wrap. z is 1 where they are twisted.
uniform ivec3 joins;
// What to stamp, or 0.
uniform int stamp;
// Every block has at least this stamp, and is asleep with one no later than that.
uniform int first_stamp;
uniform int latest_asleep;

ivec2 world_blocks() {
    return (world_size + block_size - 1) / block_size;
}

int stamp_index(ivec3 block) {
    return (block.z * world_blocks().y + block.y) * world_blocks().x + block.x;
}

bool is_near_edge(ivec2 first, ivec2 last) {
    return any(lessThan(first, ivec2(horizon))) || any(greaterThanEqual(last + horizon, world_size));
}

int stamp_of(ivec3 block) {
    bool is_on_rim = is_near_edge(block.xy * block_size, (block.xy + 1) * block_size - 1);
    return max(stamps[stamp_index(block)], is_on_rim ? rim_stamps[block.z] : 0);
}

bool is_awake(int own_stamp) {
    return max(own_stamp, first_stamp) > latest_asleep;
}

// Stamps the blocks within the horizon of the cells from `first` to `last`.
void stamp_around(int channel, ivec2 first, ivec2 last) {
    if (joins.z != 0 && is_near_edge(first, last)) {
        atomicMax(rim_stamps[channel], stamp);
    }
    ivec2 blocks = world_blocks();
    first -= horizon;
    last += horizon;
    // Across a loop they are numbered on from the edge. The last may be so thin that the horizon passes over it.
    ivec2 wraps_before = joins.xy * ivec2(lessThan(first, ivec2(0)));
    ivec2 wraps_after = joins.xy * ivec2(greaterThanEqual(last, world_size));
    ivec2 from = max(first + wraps_before * world_size, 0) / block_size - wraps_before * blocks;
    ivec2 to = min(last / block_size, blocks - 1) + wraps_after;
    for (int y = from.y; y <= to.y; ++y) {
        for (int x = from.x; x <= to.x; ++x) {
            atomicMax(stamps[stamp_index(ivec3((ivec2(x, y) + blocks) % blocks, channel))], stamp);
        }
    }
}
