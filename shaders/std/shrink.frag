#version 330 core
#include "std/area.glsl"
#include "std/source_pixel.glsl"
out vec4 color;

vec4 area_sample(vec2 texcoord) { return weighted(source_pixel(texcoord, grid)); }

void main() { color = unweighted(area_mean()); }
