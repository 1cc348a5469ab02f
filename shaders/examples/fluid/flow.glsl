// What moves the fluid and its dye: the flow itself, the pointer, and three jets that circle the middle.
#include "grid.glsl"
uniform sampler2D velocity, hand;
uniform float u_time, time_step;

// What is here now was a step upstream a moment ago.
vec4 carried(sampler2D field) {
    return texture(field, v_texcoord - time_step * texture(velocity, v_texcoord).xy / cells);
}

// 1 at a point, which is in texture coordinates, and fading to 0 around it.
float near(vec2 point) {
    vec2 away = (v_texcoord - point) * cells / cells.y;
    return exp(-900.0 * dot(away, away));
}

vec2 stirring() {
    vec4 pointer = texelFetch(hand, ivec2(0), 0);
    return near(pointer.xy) * pointer.zw;
}

vec2 heading(float angle) { return vec2(cos(angle), sin(angle)); }
float jet_angle(int jet) { return 0.25 * u_time + radians(120.0) * float(jet); }
float in_jet(int jet) { return near(0.5 + 0.38 * heading(jet_angle(jet))); }
vec2 jet_direction(int jet) { return -heading(jet_angle(jet) + 0.2 + 0.5 * sin(1.7 * u_time + 2.0 * float(jet))); }
