#version 330 core
#include "std/cut_out.glsl"
#include "std/bright.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform float threshold;

void main() {
    color = read_color(source, v_texcoord);
    color.rgb = bright_part(color.rgb, threshold);
}
