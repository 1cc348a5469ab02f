#version 330 core
// A ruled floor, with the lamp's pool of light and the hull's soft shadow.
#include "../strokes.glsl"
#include "haze.glsl"
in vec3 v_position;
out vec4 result;

uniform vec3 lamp;
uniform float heading;  // The hull's, in degrees.

// The distance from the hull's outline, seen from above.
float from_hull(vec2 p) {
    float c = cos(radians(heading)), s = sin(radians(heading));
    vec2 outside = abs(mat2(c, s, -s, c) * p) - vec2(1.2, 0.3);
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

void main() {
    vec3 to_lamp = lamp - v_position;
    vec3 crossing = v_position - to_lamp * v_position.y / to_lamp.y;  // Where that ray passes the hull's height.
    float light = smoothstep(-0.1, 0.35, from_hull(crossing.xz)) * normalize(to_lamp).y;

    vec2 p = v_position.xz;
    float lines = 0.5 * max(ruled(p.x, 1.2), ruled(p.y, 1.2)) + 0.18 * max(ruled(4.0 * p.x, 1.0), ruled(4.0 * p.y, 1.0));
    vec3 color = mix(vec3(0.17, 0.22, 0.3), vec3(0.4, 0.62, 0.85), lines) * (0.35 + 0.95 * light);
    result = vec4(mix(haze(), color, exp(-0.025 * dot(p, p))), 1.0);
}
