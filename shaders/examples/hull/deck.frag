#version 330 core
// A ruled floor, with the lamp's pool of light and the ship's shadow.
#include "../shadow.glsl"
#include "../strokes.glsl"
#include "haze.glsl"
in vec3 v_position;
out vec4 result;

uniform vec3 lamp;

void main() {
    float light = sunshine(v_position, vec3(0, 1, 0)) * normalize(lamp - v_position).y;
    vec2 p = v_position.xz;
    float lines = 0.5 * max(ruled(p.x, 1.2), ruled(p.y, 1.2)) + 0.18 * max(ruled(4.0 * p.x, 1.0), ruled(4.0 * p.y, 1.0));
    vec3 color = mix(vec3(0.17, 0.22, 0.3), vec3(0.4, 0.62, 0.85), lines) * (0.48 + 0.85 * light);
    result = vec4(mix(haze(), color, exp(-0.025 * dot(p, p))), 1.0);
}
