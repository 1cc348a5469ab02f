#version 330 core
// Carries the dye along the flow. Each jet adds its own colour, and the pointer adds white.
#include "std/noise.glsl"
#include "flow.glsl"
uniform sampler2D dye;
uniform float fade;
uniform int u_frame;

const vec3 COLORS[3] = vec3[](vec3(1.0, 0.3, 0.04), vec3(0.03, 0.55, 1.0), vec3(0.85, 0.06, 0.5));

void main() {
    vec3 color = carried(dye).rgb * exp(-fade * time_step) + 30.0 * length(stirring());
    for (int jet = 0; jet < 3; ++jet) color += time_step * 24.0 * pow(in_jet(jet), 2.0) * COLORS[jet];
    if (u_frame == 0) {  // It starts as marbled bands.
        vec2 p = (v_texcoord - 0.5) * cells / cells.y;
        float band = 7.0 * length(p) + 3.0 * fbm(2.5 * p + fbm(3.0 * p + 5.0, 3), 4) + 3.0;
        color += COLORS[int(band) % 3] * pow(fract(band), 3.0) * (1.0 - smoothstep(0.88, 1.0, fract(band))) * exp(-4.0 * dot(p, p));
    }
    result = vec4(color, 1.0);
}
