#version 330 core
#include "std/neighbours.glsl"
out vec4 color;

void main() {
    float rising = luma_at(1, 1) - luma_at(-1, -1);
    float falling = luma_at(1, -1) - luma_at(-1, 1);
    vec2 slope = vec2(rising + falling + 2.0 * (luma_at(1, 0) - luma_at(-1, 0)),
                      rising - falling + 2.0 * (luma_at(0, 1) - luma_at(0, -1)));
    color = vec4(vec3(length(slope)), color_at(vec2(0.0)).a);
}
