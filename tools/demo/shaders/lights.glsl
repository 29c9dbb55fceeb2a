// Shared by the haze and the surfaces. LIGHTS is defined by the renderer, so that loops unroll.
uniform vec4 light_at[LIGHTS];    // position, power
uniform vec4 light_axis[LIGHTS];  // direction, cosine of the cone's edge
uniform mat4 shadow_matrix;
uniform sampler2DShadow shadow_map;
uniform vec3 eye;
uniform float depth;

const float BULB_AREA = 0.06;  // square metres; keeps the inverse square finite

float cone(int i, vec3 outward) {
    float edge = light_axis[i].w;
    return smoothstep(edge, mix(edge, 1.0, edge < -1.0 ? 0.1 : 0.45), dot(outward, light_axis[i].xyz));
}

vec3 shadow_coordinates(vec3 point) {
    vec4 clip = shadow_matrix * vec4(point, 1.0);
    return clip.xyz / max(clip.w, 1e-4) * 0.5 + 0.5;
}
