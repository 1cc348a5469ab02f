#version 330 core
#include "std/bright.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform float threshold;

void main() {
    color = texture(source, v_texcoord);
    color.rgb = bright_part(color.rgb, threshold);
}
