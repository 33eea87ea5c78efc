// The color that three levels from 0 to 1 make. It mirrors InkMixer in src/core/settings/palette.cpp.
uniform vec3 background;
// A column for each channel's ink.
uniform mat3 lighten;
uniform mat3 darken;

vec3 mix_inks(vec3 levels) {
    vec3 room_above = 1.0 - background;
    vec3 room_below = background;
    for (int channel = 0; channel < 3; ++channel) {
        room_above *= 1.0 - levels[channel] * lighten[channel];
        room_below *= 1.0 - levels[channel] * darken[channel];
    }
    return 1.0 - background - room_above + room_below;
}
