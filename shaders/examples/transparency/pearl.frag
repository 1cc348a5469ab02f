#version 330 core
#include "gloss.glsl"
out vec4 color;

void main() { color = gloss(vec3(1.0, 0.95, 0.88), 1.0); }
