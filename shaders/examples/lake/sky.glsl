// What a camera sees of a cube map that is infinitely far away.
uniform samplerCube sky;
uniform mat4 u_viewMatrix;
uniform vec2 u_resolution;
uniform float fov;  // Vertical, in degrees.

vec3 ray_through(vec2 texcoord) {
    vec2 on_screen = (2.0 * texcoord - 1.0) * vec2(u_resolution.x / u_resolution.y, 1.0);
    return normalize(vec3(on_screen * tan(radians(fov) / 2.0), -1.0) * mat3(u_viewMatrix));
}
