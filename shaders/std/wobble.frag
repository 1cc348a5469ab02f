#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform vec2 u_resolution;
uniform float amount;
uniform float wavelength;
uniform float phase;

void main() {
    vec2 shift = amount * sin(radians(360.0) * gl_FragCoord.yx / wavelength + phase);
    color = read_color(source, v_texcoord + shift / u_resolution);
}
