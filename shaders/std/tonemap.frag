#version 330 core
#include "std/cut_out.glsl"
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform float exposure;

vec3 clipped(vec3 light) { return min(light, 1.0); }

void main() {
    color = read_color(source, v_texcoord);
    // The upper bound makes an infinity white.
    color.rgb = CURVE(exposure * clamp(color.rgb, 0.0, 1e12));
}
