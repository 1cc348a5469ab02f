#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform float levels;

void main() {
    color = read_color(source, v_texcoord);
    // The nudge keeps a value that is on a step, such as 51/255 of 10 levels, from dropping by a rounding error.
    color.rgb = floor(color.rgb * levels + 1e-4) / levels;
}
