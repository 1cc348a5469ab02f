#version 330 core
#include "std/source_pixel.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D glow;
uniform vec2 u_resolution;
uniform float intensity;

void main() {
    color = source_pixel(v_texcoord, u_resolution);
    color.rgb += intensity * texture(glow, v_texcoord).rgb;
}
