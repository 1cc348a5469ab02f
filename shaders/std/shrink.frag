#version 330 core
#include "std/area.glsl"
out vec4 color;

uniform sampler2D source;

vec4 area_sample(vec2 texcoord) { return textureLod(source, texcoord, 0.0); }

// A source of another size needs the filter for scaling it.
void main() { color = area_mean(textureSize(source, 0) == ivec2(grid) ? 2 : 1); }
