#version 330 core
// The engine runs this where an image passes between a graph that is linear and one that is not.
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

void main() {
    color = texture(source, v_texcoord);
    color.rgb = srgb_to_linear(color.rgb);
}
