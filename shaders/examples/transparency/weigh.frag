#version 330 core
// This is McGuire and Bavoil's weighted blending (2013): nearer layers count for more in an average of them all.
#include "glass.glsl"
layout(location = 0) out vec4 sum;
layout(location = 1) out float revealed;

void main() {
    vec4 layer = glass();
    float nearness = length(u_camera) - distance(u_camera, v_position);  // This is 0 at the middle of the scene.
    sum = layer * exp2(clamp(3.0 * nearness, -6.0, 6.0));
    revealed = 1.0 - layer.a;
}
