#version 330 core
// Shows one of the attachments. An enum param arrives as its value's index.
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D albedo, normal, openness, light, reflected;
uniform int view;

void main() {
    vec3 color = texture(albedo, v_texcoord).rgb;
    if (view == 2) color = srgb_to_linear(0.5 + 0.5 * texture(normal, v_texcoord).xyz);
    if (view == 3) color = srgb_to_linear(texture(openness, v_texcoord).rrr);
    if (view == 4) color = texture(light, v_texcoord).rgb;
    if (view == 5) color = texture(reflected, v_texcoord).rgb;
    result = vec4(color, 1.0);
}
