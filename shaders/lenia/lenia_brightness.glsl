// Each level over the last, from the host, since a device need not divide exactly.
layout(binding = 1, std430) readonly buffer Brightness {
    float brightness[];
};

vec4 brightness_of(ivec4 levels) {
    return vec4(brightness[levels.x], brightness[levels.y], brightness[levels.z], brightness[levels.w]);
}
