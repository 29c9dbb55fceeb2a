#version 330 core
// One rectangle for each instance, through its channel's corner pin.

uniform mat3 warp;  // from the channel's pixels to clip space; its third row gives the perspective

in vec4 rect;    // x, y, width, height in the channel
in vec4 source;  // the same in the texture, as shares of it
in vec2 light;   // gain and opacity

out vec2 at;
out vec2 corner;
flat out vec4 tint;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec3 place = warp * vec3(rect.xy + corner * rect.zw, 1.0);
    gl_Position = vec4(place.xy, 0.0, place.z);
    at = source.xy + corner * source.zw;
    tint = light.xxxy;
}
