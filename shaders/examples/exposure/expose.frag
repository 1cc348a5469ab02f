#version 430 core
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D scene;
uniform float grey;
readonly buffer Eye { float level; bool is_open; };

void main() {
    result = vec4(tonemap_aces(texture(scene, v_texcoord).rgb * grey / exp2(level)), 1.0);
}
