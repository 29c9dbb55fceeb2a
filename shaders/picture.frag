#version 330 core
// A picture, dimmed. PINNED and GRADED are defined only for a projector that needs them,
// since every instruction here is paid for on each pixel of the screen.

uniform sampler2D picture;
uniform float black;
uniform float gamma;

in vec2 at;
in vec2 corner;
flat in vec4 tint;

out vec4 colour;

void main() {
    colour = texture(picture, at) * tint;
#ifdef GRADED
    colour.rgb = black + (1.0 - black) * pow(colour.rgb, vec3(1.0 / gamma));
#endif
#ifdef PINNED
    // A slanted edge would be a staircase, so it fades over its last pixel.
    vec2 inside = min(corner, 1.0 - corner) / fwidth(corner);
    colour.a *= clamp(min(inside.x, inside.y), 0.0, 1.0);
#endif
}
