#version 330 core
#include "std/cut_out.glsl"
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform float amount;

void main() {
    color = read_color(source, v_texcoord);
    color.rgb = hsv_to_rgb(rgb_to_hsv(color.rgb) + vec3(amount, 0.0, 0.0));
}
