// The brightness of a surface, seen through fog and haze.
uniform mat4 view_matrix;
uniform float mirror;
uniform sampler2DArray textures;
uniform sampler3D haze;
uniform sampler2D reflection;
uniform vec3 cells;
uniform float exposure, fog, sky, ambient, shadow_texel;
in vec3 point;
in vec3 smooth_normal;
flat in vec4 finish;  // shade, texture, glow, gloss
flat in float span;
out vec2 shaded;

float shadow(vec3 normal) {
    // Stepping off the surface by a few shadow texels keeps it from shadowing itself.
    vec3 at = shadow_coordinates(point + normal * shadow_texel * distance(point, light_at[0].xyz));
    float tap = 0.8 / float(textureSize(shadow_map, 0).x);
    return (texture(shadow_map, at + tap * vec3(0.97, 0.26, 0.0)) + texture(shadow_map, at + tap * vec3(-0.71, 0.71, 0.0))
        + texture(shadow_map, at + tap * vec3(-0.26, -0.97, 0.0))) / 3.0;
}

void main() {
    vec3 to_eye = eye * vec3(1.0, mirror, 1.0) - point;
    float range = length(to_eye);
    to_eye /= range;
    vec3 facet = cross(dFdx(point), dFdy(point));
    vec3 normal = normalize(smooth_normal + 1e-6);
    normal *= dot(normal, facet) * dot(facet, to_eye) < 0.0 ? -1.0 : 1.0;

    vec3 lean = abs(normal);
    bool level = lean.y > 0.75;
    vec3 u = !level && lean.x > lean.z ? vec3(0, 0, 1) : vec3(1, 0, 0);
    vec3 v = level ? vec3(0, 0, 1) : vec3(0, 1, 0);
    vec4 texel = texture(textures, vec3(vec2(dot(point, u), dot(point, v)) / span, finish.y));
    vec2 bump = (texel.yz - 128.0 / 255.0) * 2.0;
    vec3 bumped = normalize(normal + u * bump.x + v * bump.y);
    vec3 bounce = reflect(-to_eye, bumped);
    float gloss = finish.w * texel.w;

    float diffuse = ambient * (0.75 + dot(bumped, vec3(0.25, 0.35, -0.15)));
    float specular = 0.0;
    for (int i = 0; i < LIGHTS; i++) {
        vec3 to_light = light_at[i].xyz - point;
        float inverse = inversesqrt(dot(to_light, to_light) + 1e-4);
        to_light *= inverse;
        float lit = light_at[i].w * min(inverse * inverse, 1.0 / BULB_AREA) * cone(i, -to_light);
        if (i == 0 && SHADOWED) lit *= shadow(normal);
        lit *= max(dot(bumped, to_light), 0.0);
        float glint = 1.0 / (1.0 + 45.0 * (1.0 - dot(bounce, to_light)));
        diffuse += lit;
        specular += lit * glint * glint;
    }
    float brightness = texel.x * (finish.x * diffuse + finish.z) + 1.6 * gloss * specular;

    vec4 clip = view_matrix * vec4(point, 1.0);
    vec2 screen = clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
#if WET
    float grazing = 1.0 - abs(to_eye.y);
    float mirrored = textureLod(reflection, screen + bump * vec2(0.05, 0.09), 0.0).r;
    if (level && abs(point.y) < 0.02) brightness += mirrored * gloss * (0.12 + 0.65 * grazing * grazing * grazing);
#endif

    float horizon = 1.0 - 0.8 * smoothstep(-0.05, 0.65, -to_eye.y);
    brightness = mix(sky * horizon, brightness, exp(-fog * range));
    // The slice that holds a surface also holds the lit air behind it, so stop one short where there are shadows.
    float slice = range / depth * cells.z - (SHADOWED ? 1.0 : 0.0);
    brightness += textureLod(haze, vec3(screen, (slice + 0.5) / (cells.z + 1.0)), 0.0).r;
    // Samples are averaged on this compressed scale, so that a highlight leaves no jagged rim.
    brightness = max(brightness * exposure, 0.0);
    shaded = vec2(sqrt(brightness / (1.0 + brightness)), identity(range, smooth_normal, finish));
}
