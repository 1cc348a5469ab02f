#version 330 core
// A lamplit stone vault that runs along z and opens at z = 0 onto a quay. Outside is hundreds of times brighter.
#include "std/noise.glsl"
#include "../lake/sky.glsl"
#include "../lake/sun.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform vec3 u_camera;

const float RADIUS = 2.3, AXIS_HEIGHT = 1.2, QUAY = -5.0, LAMP_SPACING = 3.0;
const vec3 SUNLIGHT = vec3(14.0, 8.0, 3.5), SKYLIGHT = vec3(1.3, 1.5, 2.1), LAMPLIGHT = vec3(0.2, 0.085, 0.022);

// How far a ray from inside goes before it meets the vault, were that endless.
float to_vault(vec3 from, vec3 ray) {
    vec2 start = from.xy - vec2(0.0, AXIS_HEIGHT);
    float a = dot(ray.xy, ray.xy) + 1e-9, b = dot(start, ray.xy);
    return (sqrt(max(b * b - a * (dot(start, start) - RADIUS * RADIUS), 0.0)) - b) / a;
}

vec3 lamp(int i) { return vec3(i % 2 == 0 ? 1.85 : -1.85, 1.9, 1.6 + 0.5 * LAMP_SPACING * float(i)); }

// Courses of blocks, each of its own shade.
vec3 masonry(vec2 at, float blur) {
    at.x += hash(floor(at.y));
    vec2 to_joint = 0.5 - abs(fract(at) - 0.5);
    float joint = smoothstep(0.025 + blur, 0.025 - blur, min(2.0 * to_joint.x, to_joint.y));
    vec3 stone = mix(vec3(0.34, 0.3, 0.27), vec3(0.56, 0.47, 0.37), hash(floor(at)));
    return stone * (1.0 + 0.3 * perlin(at * vec2(9.0, 5.0))) * (1.0 - 0.7 * joint);
}

vec3 light_at(vec3 point, vec3 normal) {
    float inside = max(point.z, 0.0);
    bool sunlit = point.z + SUN.z * to_vault(point, SUN) < 0.0 || inside == 0.0;
    vec3 light = SKYLIGHT / pow(1.0 + 0.9 * inside, 2.6);
    if (sunlit) light += SUNLIGHT * max(dot(normal, SUN), 0.0) * exp(-0.6 * inside);
    for (int i = 0; i < 6; ++i) {
        vec3 to_lamp = lamp(i) - point;
        light += LAMPLIGHT * max(dot(normal, normalize(to_lamp)), 0.0) / dot(to_lamp, to_lamp);
    }
    return light;
}

void main() {
    vec3 ray = ray_through(v_texcoord);
    float to_wall = to_vault(u_camera, ray), to_floor = ray.y < 0.0 ? -u_camera.y / ray.y : 1e9;
    if (u_camera.z + to_wall * ray.z < 0.0) to_wall = 1e9;
    if (u_camera.z + to_floor * ray.z < QUAY) to_floor = 1e9;
    float travelled = min(to_wall, to_floor);
    vec3 point = u_camera + travelled * ray;

    vec3 light = 2.5 * texture(sky, ray).rgb + SUNLIGHT * 6.0 * smoothstep(0.024, 0.018, distance(ray, SUN));
    float blur = 0.01 + 0.006 * travelled;
    if (to_floor < to_wall) {
        light = masonry(point.xz * vec2(1.1, 1.6), blur) * light_at(point, vec3(0.0, 1.0, 0.0));
    } else if (to_wall < 1e9) {
        vec3 normal = vec3(-point.x, AXIS_HEIGHT - point.y, 0.0) / RADIUS;
        light = masonry(vec2(1.1 * point.z, 6.0 * atan(normal.x, -normal.y)), blur) * light_at(point, normal);
    }
    for (int i = 0; i < 6; ++i) {
        float along = clamp(dot(lamp(i) - u_camera, ray), 0.0, travelled);
        float miss = distance(u_camera + along * ray, lamp(i));
        light += LAMPLIGHT * (20.0 * smoothstep(0.065, 0.055, miss) + 0.004 / (0.004 + miss * miss));
    }
    result = vec4(light, 1.0);
}
