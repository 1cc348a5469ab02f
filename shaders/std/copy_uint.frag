#version 330 core
// Copies an image of unsigned integers.
in vec2 v_texcoord;
out uvec4 value;

uniform usampler2D source;

void main() { value = texture(source, v_texcoord); }
