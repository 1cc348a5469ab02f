#version 330 core
#include "glass.glsl"
out vec4 color;

void main() { color = glass(); }
