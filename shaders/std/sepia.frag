#version 330 core
#include "std/cut_out.glsl"
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

// These are I and Q. A driver regroups a sum around a constant as it likes, which would keep this pass from being
// fused where every bit counts, so they are a uniform.
uniform vec2 brown = vec2(0.08, -0.015);

void main() {
    color = read_color(source, v_texcoord);
    color.rgb = yiq_to_rgb(vec3(luma(color.rgb), brown));
}
