// The lights that the surfaces share: a warm key, and a cool fill from behind.
#include "std/lighting.glsl"

uniform vec3 u_camera;

const vec3 CORAL = vec3(0.95, 0.36, 0.28);
const vec3 KEY = normalize(vec3(-0.5, 0.7, 0.6));
const vec3 FILL = normalize(vec3(0.8, -0.1, -0.3));

vec3 lit(vec3 color, vec3 position, vec3 normal) {
    vec3 n = normalize(normal), v = normalize(u_camera - position);
    if (dot(n, v) < -0.2) n = -n;  // The inside, where front faces are culled.
    vec3 light = vec3(0.2, 0.21, 0.27) + vec3(0.9, 0.85, 0.76) * lambert(n, KEY) + vec3(0.2, 0.3, 0.45) * lambert(n, FILL);
    return color * light + 0.5 * blinn_phong(n, KEY, v, 90.0);
}
