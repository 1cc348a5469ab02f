#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform sampler2D other;
uniform float amount;

void main() { color = unweighted(mix(read_weighted(source, v_texcoord), read_weighted(other, v_texcoord), amount)); }
