uniform mat4 shadow_matrix;
in vec3 position;
in vec4 material;

void main() {
    bool glows = material.z > 0.0;
    gl_Position = glows ? vec4(2.0, 2.0, 2.0, 1.0) : shadow_matrix * vec4(position, 1.0);
}
