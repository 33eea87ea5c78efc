// The count of a gl::Tally.
layout(binding = 7, std430) buffer Tally {
    uint tally_low;
    uint tally_high;
};

void add_to_tally(uint amount) {
    if (atomicAdd(tally_low, amount) > ~amount) {
        atomicAdd(tally_high, 1u);
    }
}
