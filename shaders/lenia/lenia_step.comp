#version 430
// Makes the next generation of the listed blocks, and their trails.
// A work group takes a block, and an invocation eight cells along a row.
//
// A kernel is the same to the left and right and above and below, so four cells are added before they are weighed.

layout(local_size_x = 4, local_size_y = 32) in;

#include "lenia_tile.glsl"
#include "lenia_tasks.glsl"
#include "lenia_commit.glsl"

// As in KernelTable.
struct Kernel {
    int source;
    int rows;
    int first_weights;
    int first_change;
    int lowest_sum;
    int highest_sum;
    int shift;
};
layout(binding = 4, std430) readonly buffer Kernels {
    Kernel kernels[];
};
// For each row of a quadrant: a word whose x is the number of words to follow, and then its weights.
layout(binding = 5, std430) readonly buffer Weights {
    ivec4 weights[];
};
layout(binding = 6, std430) readonly buffer Changes {
    int changes[];
};

uniform int first_task;
// For each channel, the kernels that feed it.
uniform ivec3 first_kernel;
uniform ivec3 end_kernel;

// The sums of the cells `y` rows above and below a texel.
ivec4 folded(ivec3 texel, int x, int y) {
    return ivec4(texelFetch(levels, texel + ivec3(x, -y, 0), 0) + texelFetch(levels, texel + ivec3(x, y, 0), 0));
}

// For four cells and four distances: the cells on the right start in a, and those on the left in d.
ivec4 weigh(ivec4 w, ivec4 a, ivec4 b, ivec4 c, ivec4 d) {
    return w.x * (a + d) + w.y * (ivec4(a.yzw, b.x) + ivec4(c.w, d.xyz)) + w.z * (ivec4(a.zw, b.xy) + ivec4(c.zw, d.xy)) +
           w.w * (ivec4(a.w, b.xyz) + ivec4(c.yzw, d.x));
}

void add_up(Kernel kernel, ivec3 texel, inout ivec4 first_sums, inout ivec4 second_sums) {
    int word = kernel.first_weights;
    for (int y = 0; y < kernel.rows; ++y) {
        int words = weights[word++].x;
        ivec4 right0 = folded(texel, 0, y);
        ivec4 right1 = folded(texel, 1, y);
        ivec4 left1 = right0;
        ivec4 left2 = right1;
        for (int x = 0; x < words; ++x) {
            ivec4 w = weights[word++];
            ivec4 right2 = folded(texel, x + 2, y);
            ivec4 left0 = folded(texel, -x - 1, y);
            first_sums += weigh(w, right0, right1, left0, left1);
            second_sums += weigh(w, right1, right2, left1, left2);
            right0 = right1;
            right1 = right2;
            left2 = left1;
            left1 = left0;
        }
    }
}

ivec4 changes_of(Kernel kernel, ivec4 sums) {
    ivec4 at = kernel.first_change + ((clamp(sums, kernel.lowest_sum, kernel.highest_sum) - kernel.lowest_sum) >> kernel.shift);
    return ivec4(changes[at.x], changes[at.y], changes[at.z], changes[at.w]);
}

void grow(ivec2 first, int channel, ivec4 change) {
    ivec4 before = levels_before(first, channel);
    commit(first, channel, before, clamp(before + ((change + 0x8000) >> 16), 0, 255));
}

void main() {
    int task = int(tasks[uint(first_task) + gl_WorkGroupID.x]);
    int channel = task >> 20 & 3;
    ivec2 first = ivec2(task & 1023, task >> 10 & 1023) * block_side + ivec2(8, 1) * ivec2(gl_LocalInvocationID.xy);

    ivec4 first_changes = ivec4(0);
    ivec4 second_changes = ivec4(0);
    for (int i = first_kernel[channel]; i < end_kernel[channel]; ++i) {
        Kernel kernel = kernels[i];
        ivec4 first_sums = ivec4(0);
        ivec4 second_sums = ivec4(0);
        if ((task >> (22 + kernel.source) & 1) != 0) {
            add_up(kernel, level_texel(first, kernel.source), first_sums, second_sums);
        }
        first_changes += changes_of(kernel, first_sums);
        second_changes += changes_of(kernel, second_sums);
    }
    grow(first, channel, first_changes);
    grow(first + ivec2(4, 0), channel, second_changes);
}
