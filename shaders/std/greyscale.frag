#version 330 core
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

void main() {
    color = texture(source, v_texcoord);
    color.rgb = vec3(luma(color.rgb));
}
