#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform sampler2D trail;
uniform float amount;

void main() {
    vec4 now = read_color(source, v_texcoord);
    vec4 before = texture(trail, v_texcoord);
    // Start afresh where there is no trail yet, and after a NaN or an infinity, which would never fade.
    float sum = dot(before, vec4(1.0));
    color = before.a < 0.0 || isnan(sum) || isinf(sum) ? now : unweighted(mix(weighted(now), weighted(before), amount));
}
