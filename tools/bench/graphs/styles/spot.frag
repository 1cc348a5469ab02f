#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform vec2 centre;
uniform vec3 tint;

void main() { color = vec4(tint, 1.0) * smoothstep(0.5, 0.0, distance(v_texcoord, centre)); }
