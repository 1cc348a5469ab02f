#version 330 core
// Lava, from Perlin noise whose fourth dimension is time.
#include "std/noise.glsl"
#include "surface.glsl"

uniform float u_time;

void main() {
    float heat = exp(-9.0 * abs(fbm(vec4(2.5 * v_position, 0.4 * u_time + 0.5), 3)));
    result = shaded(vec3(0.2, 0.08, 0.1)) + vec4(1.5 * pow(vec3(heat), vec3(1.5, 4.0, 12.0)) * vec3(1.0, 0.6, 0.3), 0.0);
}
