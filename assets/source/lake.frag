#version 330 core
#include "std/lighting.glsl"
#include "std/noise.glsl"
#include "../../shaders/examples/lake/sun.glsl"
in vec2 v_texcoord;
out vec4 result;

const float PI = 3.14159265;

vec3 air(vec3 ray) {
    float sunward = 0.5 + 0.5 * dot(ray, SUN);
    vec3 horizon = mix(vec3(0.62, 0.36, 0.42), vec3(1.3, 0.62, 0.2), sunward * sunward);
    vec3 color = mix(vec3(0.04, 0.12, 0.36), vec3(0.25, 0.42, 0.66), exp(-2.5 * ray.y));
    color = mix(color, horizon, exp(-6.0 * ray.y));
    return color + vec3(1.0, 0.55, 0.2) * (0.4 * pow(sunward, 60.0) + 1.2 * pow(sunward, 1200.0));
}

vec3 with_clouds(vec3 color, vec3 ray) {
    vec2 at = ray.xz / (ray.y + 0.12) * vec2(0.7, 1.1) + 7.3;
    float here = fbm(at, 6), towards_sun = fbm(at + 0.12 * SUN.xz, 4);
    float lit = clamp(0.45 + 4.0 * (here - towards_sun), 0.0, 1.0);
    vec3 glow = mix(vec3(0.95, 0.55, 0.5), vec3(1.7, 0.9, 0.42), pow(0.5 + 0.5 * dot(ray, SUN), 6.0));
    float cover = smoothstep(0.02, 0.25, here) * smoothstep(0.04, 0.25, ray.y);
    return mix(color, mix(vec3(0.2, 0.19, 0.32), glow, lit), 0.9 * cover);
}

// All that is above the water.
vec3 view(vec3 ray) {
    vec3 color = with_clouds(air(ray), ray) + vec3(9.0, 7.0, 4.0) * smoothstep(0.024, 0.018, distance(ray, SUN));
    vec2 bearing = normalize(ray.xz + 1e-6);
    for (float range = 0.0; range < 3.0; ++range) {
        float valley = 0.35 + 0.65 * smoothstep(0.0, 0.9, distance(bearing, normalize(SUN.xz)));
        float ridge = valley * (0.15 - 0.045 * range + 0.16 * fbm(bearing * (2.6 + range) + 11.0 * range, 7));
        float haze = (0.42 - 0.16 * range) * (1.0 + 0.5 * exp(-30.0 * ray.y));
        vec3 rock = mix(vec3(0.012, 0.02, 0.045), air(normalize(vec3(ray.x, 0.2, ray.z))), haze);
        color = mix(color, rock, smoothstep(0.001, -0.001, ray.y - ridge));
    }
    return color;
}

void main() {
    vec2 angle = (v_texcoord - 0.5) * vec2(2.0 * PI, PI);
    vec3 ray = vec3(sin(angle.x) * cos(angle.y), sin(angle.y), -cos(angle.x) * cos(angle.y));
    vec3 color;
    if (ray.y > 0.0) {
        color = view(ray);
    } else {
        vec2 at = ray.xz / ray.y * vec2(2.0, 5.0);
        vec2 slope = 0.12 * vec2(fbm(at, 2), fbm(at + 31.0, 2)) * smoothstep(0.0, 0.25, -ray.y);
        vec3 mirrored = reflect(ray, normalize(vec3(slope.x, 1.0, slope.y)));
        color = mix(vec3(0.004, 0.02, 0.04), view(vec3(mirrored.x, abs(mirrored.y), mirrored.z)), fresnel(-ray.y, 0.2));
    }
    result = vec4(1.0 - exp(-1.25 * color), 1.0);
}
