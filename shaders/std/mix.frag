#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform sampler2D other;
uniform float amount;

void main() { color = mix(texture(source, v_texcoord), texture(other, v_texcoord), amount); }
