#version 330 core
// Four flat shades, and an ink line.
#include "surface.glsl"

uniform vec3 bands;

void main() {
    float light = lambert(normalize(v_normal), KEY);
    vec3 above = clamp((light - bands) / max(fwidth(light), 1e-4) + 0.5, 0.0, 1.0);  // A step, one pixel soft.
    vec3 color = mix(vec3(0.42, 0.16, 0.32), vec3(0.85, 0.33, 0.22), above.x);
    color = mix(mix(color, vec3(1.0, 0.62, 0.2), above.y), vec3(1.0, 0.95, 0.7), above.z);
    result = vec4(color * smoothstep(0.24, 0.3, facing()), 1.0);
}
