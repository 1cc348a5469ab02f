// Distances to flat shapes, and a brush that fills them.
#include "std/noise.glsl"

const float TURN = 6.2831853;
const float WATERLINE = 0.34;

uniform vec2 u_resolution;

// Lengths take the picture's height as 1.
float fill(float distance) { return clamp(0.5 - distance * u_resolution.y, 0.0, 1.0); }

void paint(inout vec3 canvas, vec3 color, float distance) { canvas = mix(canvas, color, fill(distance)); }

float segment(vec2 p, vec2 a, vec2 b) {
    return length(p - mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

float rectangle(vec2 p, vec2 half_size) { return max(abs(p.x) - half_size.x, abs(p.y) - half_size.y); }

float repeat(float x, float spacing) { return x - spacing * round(x / spacing); }
