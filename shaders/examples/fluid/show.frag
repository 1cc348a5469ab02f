#version 330 core
// Shows the dye as glowing ink, lit from the top left as if it were thicker where it is denser.
#include "std/color.glsl"
#include "grid.glsl"
uniform sampler2D dye;

void main() {
    vec3 color = texture(dye, v_texcoord).rgb;
    float slope = dot(along_x(dye).rgb - along_y(dye).rgb, vec3(1.0)) / (dot(color, vec3(1.0)) + 0.1);
    result = vec4(linear_to_srgb(tonemap_aces(color * exp(1.2 * slope) + vec3(0.008, 0.01, 0.02))), 1.0);
}
