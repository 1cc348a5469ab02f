#version 330 core
// Makes a picture look like a security feed: cold colours, corner marks and a blinking dot.
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D source;
uniform float u_time;

void main() {
    vec3 color = texture(source, v_texcoord).rgb;
    color = mix(color, luma(color) * vec3(0.8, 1.1, 1.2), 0.3);

    vec2 p = (v_texcoord - 0.5) * vec2(1.6, 1.0), inset = vec2(0.75, 0.45) - abs(p);
    float edge = min(inset.x, inset.y);
    if (edge > 0.0 && edge < 0.014 && max(inset.x, inset.y) < 0.13) color = vec3(1.0);
    if (fract(u_time) < 0.6 && distance(p, vec2(-0.66, 0.36)) < 0.035) color = vec3(1.0, 0.1, 0.05);
    result = vec4(color, 1.0);
}
