#version 330 core
// All that is above the water, from back to front. Lights are brighter than 1, so that their reflections last.
#include "paint.glsl"
#include "std/color.glsl"
in vec2 v_texcoord;
out vec4 result;

const vec3 IRON = vec3(0.05, 0.04, 0.1);
const vec3 LAMP = vec3(3.0, 1.8, 0.75);

vec3 sky(vec2 p) {
    float sunset = exp(-1.5 * (p.x - 0.3) * (p.x - 0.3));
    vec3 color = mix(vec3(0.22, 0.17, 0.42), vec3(0.04, 0.07, 0.22), smoothstep(0.2, 0.7, p.y));
    color = mix(color, vec3(0.62, 0.25, 0.42), exp(-11.0 * p.y * p.y) * (0.35 + 0.65 * sunset));
    color = mix(color, vec3(0.84, 0.47, 0.24), exp(-30.0 * p.y * p.y) * sunset);

    vec4 star = hash4(floor(p * 36.0));
    float twinkle = fill(length(fract(p * 36.0) - 0.2 - 0.6 * star.xy) / 36.0 - 0.0011 * star.z);
    color += twinkle * star.w * star.w * smoothstep(0.3, 0.6, p.y);

    vec2 moon = p - vec2(1.2, 0.5);
    color += vec3(0.05, 0.05, 0.08) * exp(-14.0 * length(moon));
    paint(color, vec3(1.5, 1.4, 1.2), max(length(moon) - 0.036, 0.034 - length(moon - vec2(0.015, 0.009))));

    vec2 deck = vec2(1.1 * (p.x - 0.75), 1.6) / (p.y + 0.22);
    float cloud = fbm(deck * vec2(1.0, 1.3) + 3.0, 6), nearer_sun = fbm(deck * vec2(1.0, 1.3) + vec2(2.96, 3.1), 4);
    vec3 lit = mix(vec3(0.4, 0.24, 0.45), vec3(0.85, 0.42, 0.36), sunset * exp(-3.0 * p.y * p.y));
    vec3 cloud_color = mix(vec3(0.15, 0.11, 0.28), lit, smoothstep(-0.1, 0.1, cloud - nearer_sun));
    return mix(color, cloud_color, 0.8 * smoothstep(0.0, 0.22, cloud) * (1.0 - smoothstep(0.3, 0.6, p.y)));
}

// Sparks fly out from `p` = 0 and droop. Each leaves a streak that is brightest at its head.
void firework(inout vec3 color, vec2 p, float size, vec3 light) {
    p /= size;
    if (length(p) > 1.4) return;
    p.y += 0.16 * dot(p, p);
    float r = length(p), angle = atan(p.y, p.x);
    for (float shell = 0.0; shell < 3.0; ++shell) {
        float rays = 34.0 - 9.0 * shell, turns = angle / TURN * rays + 0.3 * shell;
        float reach = (1.0 - 0.27 * shell) * mix(0.82, 1.0, hash(vec3(mod(round(turns), rays), shell, size)));
        vec2 q = vec2(r - reach, r * repeat(turns, 1.0) * TURN / rays);
        float streak = smoothstep(-0.5, 0.0, q.x);
        color += light * streak * streak * fill(size * (length(vec2(max(q.x, 0.0), q.y)) - 0.02 * streak));
    }
}

void hills(inout vec3 color, vec2 p) {
    paint(color, mix(vec3(0.55, 0.28, 0.36), vec3(0.3, 0.17, 0.36), p.y * 6.0), p.y - 0.1 - 0.14 * fbm(vec2(3.0 * p.x, 1.5), 6));
    paint(color, mix(vec3(0.3, 0.16, 0.3), vec3(0.17, 0.11, 0.27), p.y * 11.0), p.y - 0.045 - 0.08 * fbm(vec2(4.0 * p.x, 7.5), 6));
}

// One row of towers. The nearest is row 3.
void towers(inout vec3 color, vec2 p, float row) {
    float spacing = 0.04 + 0.009 * row;
    float lot = floor(p.x / spacing + 0.37 * row), middle = (lot + 0.5 - 0.37 * row) * spacing;
    vec4 plan = hash4(vec2(lot, row + 4.0));
    float downtown = exp(-13.0 * (middle - 0.98) * (middle - 0.98));
    float height = (0.05 + downtown * (0.37 - 0.07 * row)) * mix(0.4, 1.0, plan.x) * step(0.56, middle);
    if (height == 0.0) return;

    vec2 q = vec2(p.x - middle, p.y);
    float half_width = spacing * mix(0.33, 0.48, plan.y);
    float body = rectangle(q, vec2(half_width, height));
    float roof = rectangle(q, vec2(half_width * 0.6, height + 0.02 * plan.z));
    if (height > 0.2) {
        roof = min(roof, rectangle(q, vec2(0.0008, height + 0.05)));
        paint(color, vec3(3.0, 0.3, 0.2), length(q - vec2(0.0, height + 0.052)) - 0.0025);
    }
    vec3 wall = mix(vec3(0.2, 0.16, 0.35), vec3(0.05, 0.06, 0.15), row / 3.0) * (0.8 + 0.4 * plan.w);
    wall += vec3(0.17, 0.06, 0.05) * step(q.x, -0.5 * half_width) + vec3(0.12, 0.05, 0.03) * exp(-22.0 * p.y);
    paint(color, wall, min(body, roof));

    vec2 pane = vec2(0.0052 + 0.0007 * row, 0.0075 + 0.0006 * row);
    vec4 room = hash4(vec4(round(q / pane), lot, row));
    float busy = hash(vec3(round(q.y / pane.y), lot, row));
    vec3 light = mix(vec3(1.0, 0.72, 0.36), vec3(0.55, 0.85, 1.0), step(0.68, plan.w)) * mix(0.55, 2.2, room.y);
    float window = rectangle(q - pane * round(q / pane), pane * vec2(0.34, 0.27));
    paint(color, room.x < 0.1 + 0.6 * busy * busy ? light : 1.25 * wall, max(window, body + 0.003));
    if (plan.z > 0.6 && height > 0.1) {
        paint(color, 2.0 * hsv_to_rgb(vec3(0.5 + 0.45 * plan.y, 0.8, 1.0)), rectangle(q - vec2(0.0, height), vec2(half_width, 0.0014)));
    }
}

void bridge(inout vec3 color, vec2 p) {
    if (p.x > 0.7) return;
    float across = repeat(p.x - 0.3, 0.36);
    float cable = 0.052 + 3.9 * across * across;
    float hanger = repeat(across, 0.018);
    paint(color, 2.0 * IRON, max(abs(hanger) - 0.0004, max(p.y - cable, 0.04 - p.y)));
    paint(color, IRON, min(abs(p.y - cable) - 0.0011, abs(p.y - 0.038) - 0.004));
    paint(color, IRON, rectangle(vec2(abs(across) - 0.18, p.y), vec2(0.007 - 0.018 * p.y, 0.19)));
    paint(color, LAMP, length(vec2(hanger, p.y - 0.052 - 3.9 * (across - hanger) * (across - hanger))) - 0.003);
    paint(color, vec3(3.0, 0.3, 0.2), length(vec2(abs(across) - 0.18, p.y - 0.194)) - 0.003);
}

void wheel(inout vec3 color, vec2 p) {
    vec2 q = p - vec2(1.29, 0.155);
    float r = length(q), angle = atan(q.y, q.x), off = repeat(angle, TURN / 20.0);
    vec3 neon = hsv_to_rgb(vec3((angle - off) / TURN, 0.8, 1.0));
    paint(color, vec3(0.4, 0.36, 0.5), segment(vec2(abs(q.x), q.y), vec2(0.0), vec2(0.06, -0.16)) - 0.002);
    paint(color, 0.85 * neon, max(abs(r * off) - 0.0007, r - 0.118));
    paint(color, vec3(0.6, 0.55, 0.75), min(abs(r - 0.118), abs(r - 0.1)) - 0.0008);
    paint(color, 4.0 * neon, length(vec2(r - 0.124, r * off)) - 0.006);
    paint(color, LAMP, r - 0.006);
}

void quay(inout vec3 color, vec2 p) {
    if (p.x < 0.6) return;
    paint(color, vec3(0.03, 0.05, 0.08), p.y - 0.012 - 0.02 * abs(fbm(vec2(45.0 * p.x, 0.5), 4)));
    paint(color, LAMP, length(vec2(repeat(p.x, 0.043), p.y - 0.016)) - 0.004);
}

void main() {
    vec2 p = v_texcoord * vec2(1.5, 1.0) - vec2(0.0, WATERLINE);
    p.y = max(p.y, 0.0);
    vec3 color = sky(p);
    firework(color, p - vec2(0.33, 0.46), 0.135, vec3(2.6, 1.15, 0.35));
    firework(color, p - vec2(0.57, 0.35), 0.085, vec3(0.45, 1.5, 2.6));
    hills(color, p);
    for (int row = 0; row < 4; ++row) towers(color, p, float(row));
    bridge(color, p);
    wheel(color, p);
    quay(color, p);
    result = vec4(color, 1.0);
}
