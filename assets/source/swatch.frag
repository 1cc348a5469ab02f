#version 330 core
#include "paint.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform int swatch;

vec3 weave(vec2 p) {
    vec2 cell = floor(12.0 * p), q = fract(12.0 * p) - 0.5;
    bool upright = mod(cell.x + cell.y, 2.0) == 0.0;
    if (upright) q = q.yx;
    vec3 yarn = upright ? vec3(0.98, 0.86, 0.62) : mod(cell.y, 4.0) < 2.0 ? vec3(0.92, 0.3, 0.16) : vec3(0.98, 0.58, 0.14);
    float bulge = (1.0 - 1.5 * q.x * q.x) * sqrt(max(1.0 - 4.2 * q.y * q.y, 0.05));
    return yarn * bulge * (0.94 + 0.06 * cos(5.0 * TURN * q.y));
}

vec3 tiles(vec2 p) {
    vec2 q = abs(fract(4.0 * p) - 0.5) / 4.0, corner = 0.125 - q;
    float star = min(max(q.x, q.y), (q.x + q.y) * 0.7071);
    vec3 color = vec3(0.06, 0.2, 0.55);
    paint(color, vec3(0.95, 0.95, 0.9), star - 0.08);
    paint(color, vec3(0.1, 0.65, 0.72), star - 0.066);
    paint(color, vec3(0.95, 0.95, 0.9), min(length(q) - 0.026, corner.x + corner.y - 0.04));
    return color;
}

// What a mirror ball shows: a sunset over dark ground, and two lamps.
vec3 studio(vec2 p) {
    p = 2.0 * p - 1.0;
    vec3 ray = reflect(vec3(0.0, 0.0, -1.0), normalize(vec3(p, sqrt(max(1.0 - dot(p, p), 0.0)))));
    float height = ray.y - 0.12 * fbm(2.5 * ray.xz, 4);
    vec3 sky = mix(vec3(1.0, 0.85, 0.65), vec3(0.12, 0.35, 0.8), sqrt(max(height, 0.0)));
    vec3 ground = mix(vec3(0.07, 0.04, 0.05), vec3(0.75, 0.4, 0.2), max(-height, 0.0));
    vec3 color = mix(ground, sky, smoothstep(-0.015, 0.015, height));
    color += smoothstep(0.93, 0.95, dot(ray, normalize(vec3(-0.6, 0.7, 0.45))));
    return color + 0.7 * smoothstep(0.965, 0.98, dot(ray, normalize(vec3(0.85, 0.4, 0.1))));
}

void main() {
    result = vec4(swatch == 0 ? weave(v_texcoord) : swatch == 1 ? tiles(v_texcoord) : studio(v_texcoord), 1.0);
}
