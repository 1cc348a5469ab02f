#version 330 core
// A radar scope. Each shape is a signed distance, painted over what came before.
#include "strokes.glsl"
in vec2 v_texcoord;
out vec4 result;

struct Blip {
    vec2 position;
    vec3 color;
};

uniform Blip blips[3];
uniform int rings;
uniform bool sweep, hard_edges;
uniform float radius, speed, trail, blip_radius;
uniform float u_time;
uniform vec2 u_resolution;

const vec3 PHOSPHOR = vec3(0.1, 1.0, 0.35);

// The length of a pixel. The shorter side is 1, so that the whole scope fits any window.
float pixel() { return 1.0 / min(u_resolution.x, u_resolution.y); }

// 1 inside a shape, where its distance is negative, and 0 outside.
float fill(float distance) {
    return hard_edges ? step(distance, 0.0) : 1.0 - smoothstep(-0.8, 0.8, distance / pixel());
}

// A line, never thinner than a pixel.
float stroke(float distance, float width) {
    return fill(abs(distance) - 0.5 * max(width, 1.05 * pixel()));
}

// The distance from `x` to the nearest multiple of `spacing`.
float repeat(float x, float spacing) {
    return x - spacing * round(x / spacing);
}

void main() {
    vec2 p = (v_texcoord - 0.5) * u_resolution * pixel();
    float r = length(p);
    float bearing = atan(p.y, p.x);

    // The face, in amounts of glowing phosphor.
    float glow = 0.1;
    glow += 0.4 * stroke(repeat(r, radius / float(rings)), 0.002);
    glow += 0.3 * max(stroke(p.x, 0.002), stroke(p.y, 0.002));
    glow += 0.08 * stroke(r * repeat(bearing, TURN / 12.0), 0.001);
    if (sweep) {
        float angle = speed * u_time;
        vec2 arm = vec2(cos(angle), sin(angle));
        float fade = max(1.0 - behind(p, angle) / trail, 0.0);
        glow += 0.6 * fade * fade + stroke(length(p - arm * max(dot(p, arm), 0.0)), 0.003);
    }
    glow *= 1.0 - 0.6 * smoothstep(0.45 * radius, radius, r);  // The darkened edge.
    glow += 0.4 * stroke(r * repeat(bearing, TURN / 180.0), 0.001) * fill(0.978 * radius - r);
    glow += 0.5 * stroke(r * repeat(bearing, TURN / 36.0), 0.002) * fill(0.955 * radius - r);

    vec3 surround = vec3(0.004, 0.012, 0.008) + 0.14 * PHOSPHOR * exp(-70.0 * abs(r - radius));
    vec3 color = mix(surround, glow * PHOSPHOR, fill(r - radius));
    color = mix(color, 0.9 * PHOSPHOR, max(stroke(r - radius, 0.005), fill(r - 0.006)));

    for (int i = 0; i < 3; ++i) {
        float pulse = 0.5 + 0.5 * cos(3.0 * u_time + float(i) * TURN / 3.0);
        float distance = length(p - blips[i].position) - blip_radius;
        if (!hard_edges) color += blips[i].color * 0.25 * pulse * exp(-90.0 * max(distance, 0.0));
        color = mix(color, blips[i].color * mix(0.7, 1.0, pulse), fill(distance));
    }
    result = vec4(color, 1.0);
}
