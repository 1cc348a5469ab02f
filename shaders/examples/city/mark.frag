#version 330 core
out vec4 color;

uniform vec3 mark;

void main() { color = vec4(mark, 1.0); }
