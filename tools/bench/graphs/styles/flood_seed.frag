#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

void main() { color = vec4(texture(source, v_texcoord).g > 0.803 ? gl_FragCoord.xy : vec2(-1e4), 0.0, 1.0); }
