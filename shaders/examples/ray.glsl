uniform mat4 u_inverseViewMatrix, u_inverseProjectionMatrix;

// Returns the direction, in world space, in which the pass's camera sees a point of the screen.
vec3 ray_through(vec2 texcoord) {
    vec4 ahead = u_inverseProjectionMatrix * vec4(2.0 * texcoord - 1.0, 0.0, 1.0);
    return normalize(mat3(u_inverseViewMatrix) * ahead.xyz);
}
