#version 430 core
// This follows random paths of light backwards from the eye. Their mean tends to the true picture.
#include "std/lighting.glsl"
#include "std/noise.glsl"
#include "../ray.glsl"
#include "scene.glsl"
out vec4 sum;

uniform vec3 u_camera;
uniform vec2 u_resolution;
uniform int u_frame, paths, bounces;

const float PI = 3.14159265, GAP = 1e-3;  // A new ray starts this far off its surface, so as not to meet it again.
const vec3 LAMPLIGHT = vec3(5.5, 5.0, 4.3);

// Returns what matte white gives back of the light that comes straight from one point of the lamp.
vec3 direct_light(vec3 p, vec3 n, vec2 luck) {
    vec2 spot = LAMP_REACH * (2.0 * luck - 1.0);
    vec3 to_lamp = vec3(spot.x, ROOM_MAX.y, spot.y) - p, l = normalize(to_lamp);
    if (dot(n, l) <= 0.0 || hit_scene(p, l).material != LAMP) return vec3(0.0);
    float area = 4.0 * LAMP_REACH.x * LAMP_REACH.y;
    return LAMPLIGHT * dot(n, l) * l.y * area / (PI * dot(to_lamp, to_lamp));
}

// A random point on a sphere that rests on the surface gives directions as often as a matte surface scatters them.
vec3 scattered(vec3 n, vec2 luck) {
    float z = 2.0 * luck.x - 1.0, angle = 2.0 * PI * luck.y;
    return normalize(n + 0.999 * vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z));
}

vec3 follow(vec3 origin, vec3 ray, vec3 seed) {
    vec3 light = vec3(0.0), share = vec3(1.0);
    bool lamp_is_counted = false;
    for (int bounce = 1; bounce <= bounces; ++bounce) {
        Hit hit = hit_scene(origin, ray);
        if (hit.material == LAMP && !lamp_is_counted) light += share * LAMPLIGHT;
        if (hit.material == LAMP || hit.material == NOTHING) break;

        vec4 luck = hash4(vec4(seed, bounce));
        vec3 p = origin + hit.distance * ray, n = faceforward(hit.normal, ray, hit.normal);
        vec3 bent = refract(ray, n, n == hit.normal ? 1.0 / 1.5 : 1.5);
        share *= hit.color;
        lamp_is_counted = hit.material == MATTE;
        if (hit.material == MATTE) {
            light += share * direct_light(p + GAP * n, n, luck.xy);
            ray = scattered(n, luck.zw);
        } else {
            bool passes = hit.material == GLASS && bent != vec3(0.0) && luck.x > fresnel(min(-dot(ray, n), -dot(bent, n)), 0.04);
            ray = passes ? bent : reflect(ray, n);
        }
        origin = p + GAP * sign(dot(ray, n)) * n;
    }
    return light;
}

void main() {
    sum = vec4(0.0);
    for (int path = 0; path < paths; ++path) {
        vec3 seed = vec3(gl_FragCoord.xy, u_frame * paths + path);
        vec2 in_pixel = floor(gl_FragCoord.xy) + hash4(seed).xy;
        sum += vec4(follow(u_camera, ray_through(in_pixel / u_resolution), seed), 1.0);
    }
}
