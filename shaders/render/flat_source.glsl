// The one way that the flat view reads a world: the color bytes of a cell or block, as levels from 0 to 1.
uniform int first_layer;

#if defined(TRAILS)
uniform sampler2DArray source;

vec3 levels_at(ivec2 at) {
    ivec3 texel = ivec3(at.x >> 2, at.y, first_layer);
    vec3 trails = vec3(texelFetch(source, texel, 0)[at.x & 3], texelFetch(source, texel + ivec3(0, 0, 1), 0)[at.x & 3],
                       texelFetch(source, texel + ivec3(0, 0, 2), 0)[at.x & 3]);
    return floor(trails * 255.0) / 255.0;
}
#elif defined(CELLS)
uniform usampler2DArray source;

vec3 levels_at(ivec2 at) {
    ivec3 texel = ivec3(at.x >> 7, at.y, first_layer);
    int word = (at.x >> 5) & 3;
    uvec3 words = uvec3(texelFetch(source, texel, 0)[word], texelFetch(source, texel + ivec3(0, 0, 1), 0)[word],
                        texelFetch(source, texel + ivec3(0, 0, 2), 0)[word]);
    return vec3((words >> uint(at.x & 31)) & 1u);
}
#else
uniform sampler2DArray source;

vec3 levels_at(ivec2 at) {
    return texelFetch(source, ivec3(at, first_layer), 0).rgb;
}
#endif
