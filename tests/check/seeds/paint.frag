#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;
uniform vec3 tint;
void main() { color = vec4(texture(source, v_texcoord).CHANNELS * tint + BIAS, 1); }
