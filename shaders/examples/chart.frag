#version 330 core
// The face of a tactical display: a sea chart with a grid, range rings and a graduated frame.
#include "std/noise.glsl"
#include "strokes.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform vec2 u_resolution;

const vec3 INK = vec3(0.25, 0.8, 0.85);

void main() {
    vec2 extent = u_resolution / u_resolution.y;
    vec2 p = (2.0 * v_texcoord - 1.0) * extent;  // The height runs from -1 to 1.
    float pixel = 2.0 / u_resolution.y, range = length(p), bearing = atan(p.y, p.x) / TURN;

    // The land rises towards the corners, and the sea has contours of depth.
    float height = 0.5 * perlin(1.3 * p + 4.0) + 0.16 * perlin(3.7 * p) + 0.05 * perlin(11.0 * p) + 0.45 * range - 0.48;
    float ink = 0.09 * exp(-range * range) + 0.1 * step(0.0, height) + 0.06 * ruled(8.0 * height, 1.0);
    ink += 0.35 * (1.0 - smoothstep(0.0, 1.2 * fwidth(height), abs(height)));

    ink += 0.1 * max(ruled(5.0 * p.x, 1.0), ruled(5.0 * p.y, 1.0));
    float dial = 0.45 * step(0.775, range) * ruled(72.0 * bearing, 1.2) + 0.15 * ruled(12.0 * bearing, 1.0);
    ink += step(range, 0.8 + pixel) * (dial + 0.4 * ruled(5.0 * range, 1.3));

    vec2 beyond = abs(p) - 0.92 * extent;
    float outside = max(beyond.x, beyond.y), along = beyond.x > beyond.y ? p.y : p.x;
    float ticks = max(step(outside, 0.015) * ruled(25.0 * along, 1.0), step(outside, 0.032) * ruled(5.0 * along, 1.5));
    if (outside > 0.0) ink = min(beyond.x, beyond.y) > -pixel ? 0.0 : 0.5 * ticks;
    float is_corner = step(-0.14, min(beyond.x, beyond.y));
    ink = max(ink, mix(0.45, 1.0, is_corner) * clamp(1.0 + is_corner - abs(outside) / pixel, 0.0, 1.0));
    result = vec4(vec3(0.01, 0.025, 0.045) + ink * INK, 1.0);
}
