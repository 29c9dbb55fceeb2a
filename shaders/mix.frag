#version 330 core
// A reconstruction, W h, over only the atoms whose weight is above zero.
// Without a GPU a fetch costs far more than arithmetic, so each texel, in the atoms and in the target,
// holds sixteen neighbouring grey pixels: four bytes in each of four integers.

uniform isampler2DArray atoms;
uniform int pairs;
uniform vec4 terms[64];  // layer and weight of two atoms each; half of MAX_ATOMS
uniform float offset;    // in grey levels; carries the polarity and the contrast, which are both linear

out ivec4 pixels;

// Column n holds the nth byte of each integer. The middle two are left where they lie, and scaled once at the end.
mat4 bytes(float layer) {
    ivec4 packed4 = texelFetch(atoms, ivec3(gl_FragCoord.xy, layer), 0);
    return mat4(packed4 & 0xff, packed4 & 0xff00, packed4 & 0xff0000, (packed4 >> 24) & 0xff);
}

ivec4 level(vec4 sum) {
    return ivec4(clamp(sum + offset, 0.0, 255.0) + 0.5);
}

void main() {
    mat4 sum = mat4(0.0);
    for (int i = 0; i < pairs; ++i) {
        sum += terms[i].y * bytes(terms[i].x) + terms[i].w * bytes(terms[i].z);
    }
    pixels = level(sum[0]) | level(sum[1] / 256.0) << 8 | level(sum[2] / 65536.0) << 16 | level(sum[3]) << 24;
}
