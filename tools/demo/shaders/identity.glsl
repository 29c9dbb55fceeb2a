// A number that is nearly the same along one surface and differs between surfaces.
float identity(float range, vec3 normal, vec4 finish) {
    return log2(range) + dot(finish, vec4(3.0, 0.7, 1.3, 1.9)) + dot(normal, vec3(0.05, 0.11, 0.17));
}
