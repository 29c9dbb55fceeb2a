in vec3 point;
in vec3 smooth_normal;
flat in vec4 finish;
out float surface;

void main() {
    surface = identity(distance(eye, point), smooth_normal, finish);
}
