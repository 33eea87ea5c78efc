// Runs program.glsl in a compute shader.

layout(binding = 4, std430) readonly buffer Inputs {
    int inputs[];
};
layout(binding = 5, std430) readonly buffer Places {
    ivec2 places[];
};
layout(binding = 7) uniform usampler2DArray map;

int input_at(int index) {
    return inputs[index];
}

ivec2 place_at(int index) {
    return places[index];
}

uint map_word(int index) {
    return word_of(texelFetch(map, ivec3(index & 4095, index >> 12, 0), 0));
}

#include "program.glsl"

void main() {
    ivec3 id;
    if (find_invocation(id)) {
        run_strip(id);
    }
}
