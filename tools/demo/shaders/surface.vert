uniform mat4 view_matrix;
uniform float mirror;  // -1 draws the world upside down, as the wet ground sees it
uniform float texture_span[TEXTURES];
in vec3 position;
in vec3 normal;
in vec4 material;
invariant gl_Position;
out vec3 point;
out vec3 smooth_normal;
flat out vec4 finish;
flat out float span;

void main() {
    point = position;
    smooth_normal = normal;
    finish = material;
    span = texture_span[int(material.y)];
    gl_Position = view_matrix * vec4(position * vec3(1.0, mirror, 1.0), 1.0);
    gl_ClipDistance[0] = mirror < 0.0 ? position.y - 0.03 : 1.0;
}
