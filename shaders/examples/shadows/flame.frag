#version 330 core
out vec4 color;

uniform float lantern;

void main() { color = vec4(lantern * vec3(3.0, 14.0, 20.0), 1.0); }
