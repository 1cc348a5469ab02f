#version 330 core
#include "std/cut_out.glsl"
#include "std/lut.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform sampler3D table;
uniform float cube_size, curve_size;
uniform vec3 cube_min, cube_max, curve_min, curve_max;

void main() {
    color = read_color(source, v_texcoord);
    if (curve_size > 0.0) color.rgb = lut_curves(table, cube_size, color.rgb, curve_size, curve_min, curve_max);
    if (cube_size > 0.0) color.rgb = lut_cube(table, color.rgb, cube_size, cube_min, cube_max);
}
