#version 330
// Shows a picture that was drawn offscreen, pixel for pixel.

uniform sampler2DArray picture;
uniform ivec2 corner;
uniform float opacity;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(texelFetch(picture, ivec3(ivec2(gl_FragCoord.xy) - corner, 0), 0).rgb, opacity);
}
