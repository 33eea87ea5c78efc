// Mixes the inks of three states, as StateInks describes. Whoever includes this has ink_of(channel, state).

uniform uvec3 background;

uvec3 color_of(uvec3 states) {
    uvec4 red = ink_of(0u, states.r);
    uvec4 green = ink_of(1u, states.g);
    uvec4 blue = ink_of(2u, states.b);
    uvec4 sum = red * red.a + green * green.a + blue * blue.a;
    uvec3 light = red.rgb * (1u - red.a) + green.rgb * (1u - green.a) + blue.rgb * (1u - blue.a);
    // Twice the sum over the count, and then halved to round it.
    uvec3 doubled = sum.a == 3u ? sum.rgb * 43691u >> 16 : sum.rgb << (2u - max(sum.a, 1u));
    return max(sum.a == 0u ? background : (doubled + 1u) >> 1, light);
}
