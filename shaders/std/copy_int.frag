#version 330 core
// Copies an image of signed integers.
in vec2 v_texcoord;
out ivec4 value;

uniform isampler2D source;

void main() { value = texture(source, v_texcoord); }
