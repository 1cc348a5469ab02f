#version 330 core
#include "ray.glsl"
#include "sunset.glsl"
in vec2 v_texcoord;
out vec4 color;

void main() { color = vec4(sky(ray_through(v_texcoord)), 1.0); }
