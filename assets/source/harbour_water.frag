#version 330 core
// Ripples that mirror the shore, and a boat on them.
#include "paint.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D shore;

vec3 water(vec2 p, vec2 ripple) {
    float near = WATERLINE - p.y;
    vec2 mirrored = vec2(p.x / 1.5, WATERLINE + near) + ripple * vec2(0.05, 0.3) * (near + 0.025);
    vec3 sum = vec3(0.0);
    for (int i = -12; i <= 12; ++i) sum += texture(shore, mirrored + vec2(0.0, float(i) * 0.006 * (near + 0.03))).rgb;
    return vec3(0.01, 0.035, 0.07) + sum / 25.0 * (0.8 - 1.1 * near + 0.3 * ripple.y);
}

// `q` is measured from the foot of the mast, at the waterline.
void boat(inout vec3 color, vec2 q, float opacity) {
    vec3 above = color;
    float sails = min(max(max(q.x + 0.003, 0.03 - q.y), (q.y - 0.19) * 0.4 - q.x - 0.05 * q.y * (0.19 - q.y) * 14.0),
                      max(max(0.004 - q.x, 0.026 - q.y), q.x + (q.y - 0.175) * 0.42));
    paint(above, mix(vec3(0.62, 0.4, 0.36), vec3(0.2, 0.15, 0.3), clamp(q.y * 5.0 + 3.0 * abs(q.x), 0.0, 1.0)), sails);
    float hull = max(max(-q.y, q.y - 0.014 - 0.9 * q.x * q.x), abs(q.x) - 0.06 - 1.1 * q.y);
    float cabin = rectangle(q - vec2(-0.018, 0.017), vec2(0.026, 0.008));
    paint(above, vec3(0.035, 0.03, 0.07), min(min(hull, cabin), rectangle(q - vec2(0.0, 0.1), vec2(0.001, 0.1))));
    paint(above, vec3(1.6, 1.1, 0.5), max(cabin + 0.003, length(vec2(repeat(q.x + 0.006, 0.012), q.y - 0.019)) - 0.0025));
    paint(above, vec3(1.5), length(q - vec2(0.0, 0.202)) - 0.003);
    color = mix(color, above, opacity);
}

void main() {
    vec2 p = v_texcoord * vec2(1.5, 1.0);
    vec3 color = texture(shore, v_texcoord).rgb;
    if (p.y < WATERLINE) {
        vec2 sea = vec2(5.0 * (p.x - 0.75), 9.0) / (WATERLINE - p.y + 0.11);
        vec2 ripple = vec2(fbm(sea, 3), fbm(sea + 40.0, 3));
        color = water(p, ripple);
        if (p.y < 0.12) boat(color, vec2(p.x - 0.4, 0.12 - p.y) + ripple * vec2(0.3, 0.2) * (0.13 - p.y), 0.55);
        boat(color, p - vec2(0.4, 0.12), 1.0);
    }
    result = vec4(color, 1.0);
}
