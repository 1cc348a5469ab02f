#version 330 core
in vec2 v_texcoord;

uniform sampler2D source;

void main() { gl_FragDepth = texture(source, v_texcoord).r; }
