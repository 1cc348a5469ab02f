#version 330 core
// Woven ribbons and a word. The two versions share their shapes, so that one can fade into the other.
#include "paint.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform bool neon;

const vec3 INKS[4] = vec3[](vec3(0.95, 0.3, 0.25), vec3(1.0, 0.7, 0.15), vec3(0.1, 0.68, 0.66), vec3(0.45, 0.35, 0.85));
const vec3 PAPER = vec3(0.98, 0.94, 0.85);

float word(vec2 p) {
    vec2 w = vec2(abs(p.x - 0.17), p.y);
    float d = min(segment(w, vec2(0.17, 0.13), vec2(0.09, -0.13)), segment(w, vec2(0.09, -0.13), vec2(0.0, 0.08)));
    for (int i = 0; i < 2; ++i) {
        vec2 e = p - vec2(0.45 + 0.235 * float(i), 0.0);
        d = min(d, min(segment(e, vec2(0.0, -0.13), vec2(0.0, 0.13)), segment(e, vec2(0.0), vec2(0.1, 0.0))));
        d = min(d, segment(i == 0 ? vec2(e.x, abs(e.y)) : e, vec2(0.0, 0.13), vec2(0.13, 0.13)));
    }
    return min(d, min(segment(p, vec2(0.91, 0.13), vec2(1.09, 0.13)), segment(p, vec2(1.0, 0.13), vec2(1.0, -0.13))));
}

// A line of some width in ink, or a tube with a white core and a halo.
void line(inout vec3 color, vec3 ink, float distance, float half_width) {
    if (!neon) {
        paint(color, ink, distance - half_width);
        return;
    }
    float tube = abs(distance - 0.8 * half_width);
    color += ink * (0.5 * exp(-38.0 * tube) + 0.9 * fill(tube - 0.006)) + 0.6 * fill(tube - 0.002);
}

void main() {
    vec2 p = v_texcoord * vec2(2.0, 1.0);
    vec3 color = neon ? vec3(0.03, 0.015, 0.08) : PAPER;

    // Three threads each way, over and under.
    vec2 cloth = p - vec2(0.4, 0.5);
    vec2 cell = clamp(round(cloth / 0.17), -1.0, 1.0), q = cloth - 0.17 * cell;
    float warp = segment(vec2(q.x, cloth.y), vec2(0.0, -0.25), vec2(0.0, 0.25));
    float weft = segment(vec2(cloth.x, q.y), vec2(-0.25, 0.0), vec2(0.25, 0.0));
    bool warp_over = mod(cell.x + cell.y, 2.0) == 1.0;
    vec3 warp_ink = INKS[3], weft_ink = INKS[int(1.0 - cell.y)];
    vec3 under = color;
    line(under, warp_over ? weft_ink : warp_ink, warp_over ? weft : warp, 0.052);
    color = mix(under, color, fill((warp_over ? warp : weft) - 0.068));
    line(color, warp_over ? warp_ink : weft_ink, warp_over ? warp : weft, 0.052);

    line(color, neon ? vec3(1.0, 0.2, 0.6) : vec3(0.1, 0.12, 0.25), word(p - vec2(0.79, 0.57)), 0.03);
    for (int i = 0; i < 4; ++i) {
        vec2 start = vec2(0.78 + 0.288 * float(i), 0.28);
        line(color, INKS[i], segment(p, start, start + vec2(0.235, 0.0)), neon ? 0.0 : 0.012);
    }
    result = vec4(color, 1.0);
}
