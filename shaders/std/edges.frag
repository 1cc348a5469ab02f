#version 330 core
#include "std/neighbours.glsl"
out vec4 color;

uniform float gain;

void main() {
    vec2 slope = vec2(luma_at(1, 0) - luma_at(-1, 0), luma_at(0, 1) - luma_at(0, -1));
    color = vec4(vec3(gain * length(slope)), color_at(vec2(0.0)).a);
}
