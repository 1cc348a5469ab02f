#include "std/lighting.glsl"
in vec3 v_position, v_normal;

uniform vec3 u_camera;

// Returns a glossy surface's colour, premultiplied by its alpha. It hides more where it is seen edge on.
vec4 gloss(vec3 tint, float opacity) {
    vec3 n = normalize(gl_FrontFacing ? v_normal : -v_normal), v = normalize(u_camera - v_position);
    vec3 l = normalize(vec3(-0.5, 0.8, 0.5));
    float alpha = mix(opacity, 1.0, pow(max(1.0 - abs(dot(n, v)), 0.0), 3.0));
    return vec4(alpha * tint * (0.12 + 0.7 * lambert(n, l)) + 1.5 * blinn_phong(n, l, v, 150.0), alpha);
}
