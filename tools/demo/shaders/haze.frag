// Light scattered toward the eye in each cell of the view. Slices of distance are stacked up the target.
uniform vec3 cells;
uniform mat3 screen_to_ray;
uniform float halo[LIGHTS];
out float scattered;

void main() {
    float slice = floor(gl_FragCoord.y / cells.y);
    vec2 cell = vec2(gl_FragCoord.x, gl_FragCoord.y - slice * cells.y);
    vec3 ray = normalize(screen_to_ray * vec3(cell / cells.xy * 2.0 - 1.0, 1.0));
    vec2 span = (slice + vec2(0.0, 1.0)) / cells.z;
    span *= depth;
    // Neighbouring cells sample different depths, which a small blur then averages: no banding.
    vec2 phase = mod(floor(cell), 3.0);
    vec3 point = eye + ray * mix(span.x, span.y, (3.0 * mod(phase.x + phase.y, 3.0) + phase.y + 0.5) / 9.0);
    scattered = 0.0;
    for (int i = 0; i < LIGHTS; i++) {
        vec3 to_light = light_at[i].xyz - eye;
        float along = dot(to_light, ray);
        float miss = dot(to_light, to_light) - along * along + BULB_AREA;
        vec2 ends = span - along;
        vec2 inverse = inversesqrt(ends * ends + miss);
        // The integral of the inverse square is the angle subtended over the miss; a chord stands for the angle.
        vec2 chord = vec2(ends.y * inverse.y - ends.x * inverse.x, inverse.y - inverse.x);
        float integral = sqrt(chord.x * chord.x / miss + chord.y * chord.y);
        vec3 outward = normalize(point - light_at[i].xyz);
        float lit = cone(i, outward) * (1.0 - 0.5 * dot(outward, ray));
        if (i == 0 && SHADOWED) lit *= texture(shadow_map, shadow_coordinates(point));
        scattered += light_at[i].w * halo[i] * integral * lit;
    }
}
