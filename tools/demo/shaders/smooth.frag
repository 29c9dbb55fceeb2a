// Anti-aliasing. Software OpenGL shades hidden surfaces too when it multisamples, so only the surfaces'
// identities are multisampled, and each sample borrows from the nearby shaded pixel that matches it best.
uniform sampler2D shaded;  // brightness, identity
uniform sampler2DMS identities;
out float brightness;

const ivec2 NEIGHBOURS[6] = ivec2[](ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1), ivec2(1, 1), ivec2(-1, -1));
const float OWN_ADVANTAGE = 0.02;  // keeps textures sharp within a surface

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 wanted;
    for (int i = 0; i < 4; i++) wanted[i] = texelFetch(identities, pixel, i).r;
    vec2 own = texelFetch(shaded, pixel, 0).rg;
    vec4 borrowed = vec4(own.r);
    vec4 best = abs(wanted - own.g) - OWN_ADVANTAGE;
    for (int i = 0; i < 6; i++) {
        vec2 other = texelFetch(shaded, clamp(pixel + NEIGHBOURS[i], ivec2(0), textureSize(shaded, 0) - 1), 0).rg;
        vec4 mismatch = abs(wanted - other.g);
        borrowed = mix(borrowed, vec4(other.r), lessThan(mismatch, best));
        best = min(best, mismatch);
    }
    brightness = dot(borrowed, vec4(0.25));
}
