#version 330 core
#include "std/area.glsl"
#include "std/source_pixel.glsl"
#include "std/bright.glsl"
out vec4 color;

uniform float threshold;

// Each pixel is judged before it is averaged, or small highlights would be lost, and flicker as they move.
vec4 area_sample(vec2 texcoord) {
    vec4 pixel = source_pixel(texcoord, grid);
    return vec4(weighted(vec4(bright_part(pixel.rgb, threshold), pixel.a)).rgb, 1.0);
}

void main() { color = vec4(area_mean().rgb, 1.0); }
