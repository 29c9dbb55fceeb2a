#version 330 core
// A reconstruction, W h, over only the atoms whose weight is above zero.
// Each texel, in the atoms and in the target, holds four neighbouring grey pixels.

uniform sampler2DArray atoms;
uniform int count;
uniform vec2 terms[128];  // layer and weight; as many as MAX_ATOMS
uniform float offset;     // carries the polarity and the contrast, which are both linear

out vec4 pixels;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 sum = vec4(offset);
    for (int i = 0; i < count; ++i) {
        sum += terms[i].y * texelFetch(atoms, ivec3(texel, int(terms[i].x)), 0);
    }
    pixels = sum;
}
