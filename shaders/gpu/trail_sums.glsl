// The arithmetic of trails.

#if __VERSION__ < 400
// No compiler can merge two of these operations, since a clamp or a conversion follows each.
#define precise
#endif

uniform float v1;
uniform float v0;

vec4 changed(vec4 trails, vec4 change) {
    precise vec4 sum = trails + change;
    return clamp(sum, 0.0, 1.0);
}

// Of the color bytes of four trails.
uint sum_of_bytes(vec4 trails) {
    precise vec4 scaled = trails * 255.0;
    ivec4 bytes = ivec4(scaled);
    return uint(bytes.x + bytes.y + bytes.z + bytes.w);
}
