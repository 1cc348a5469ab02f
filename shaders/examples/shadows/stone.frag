#version 330 core
#include "std/lighting.glsl"
#include "../sunset.glsl"
in vec3 v_position, v_normal;
out vec4 color;

uniform sampler2DArrayShadow sun_depths;
uniform samplerCubeShadow lantern_depths;
uniform mat4 to_first_cascade;
uniform vec3 flame, u_camera;
uniform float growth, near, far, sun, lantern;
uniform bool cascades;

// Returns how much of the sun a point sees, by the finest cascade that holds it. The cascades differ only in their
// width, so one matrix serves them all.
float sunshine(vec3 position, out int cascade) {
    vec3 clip = (to_first_cascade * vec4(position, 1.0)).xyz;
    for (cascade = 0; cascade < textureSize(sun_depths, 0).z; ++cascade, clip.xy /= growth) {
        vec3 p = 0.5 + 0.5 * clip;
        if (p == clamp(p, 0.01, 0.99)) return texture(sun_depths, vec4(p.xy, cascade, p.z));
    }
    return 1.0;
}

// Returns how much of the lantern a point sees. A face holds the depth along its own axis, which is the one that the
// point lies farthest along, after the perspective projection.
float lantern_light(vec3 position) {
    vec3 away = position - flame;
    float along = max(abs(away.x), max(abs(away.y), abs(away.z)));
    return texture(lantern_depths, vec4(away, far * (along - near) / (along * (far - near))));
}

void main() {
    vec3 n = normalize(v_normal), to_flame = flame - v_position, from_eye = v_position - u_camera;
    vec3 lifted = v_position + 0.03 * n;  // This keeps a surface from shadowing itself.

    int cascade;
    vec3 light = vec3(0.03, 0.035, 0.08) * (0.7 + 0.3 * n.y);
    light += 0.8 * sun * SUNLIGHT * lambert(n, normalize(daylight)) * sunshine(lifted, cascade);
    light += lantern * vec3(3.0, 16.0, 22.0) * lambert(n, normalize(to_flame)) * lantern_light(lifted) / (16.0 + dot(to_flame, to_flame));

    vec3 albedo = cascades && cascade < 3 ? 0.2 + 0.6 * mat3(1.0)[cascade] : vec3(0.6, 0.52, 0.45);
    color = vec4(mix(sky(normalize(from_eye)), albedo * light, exp(-pow(length(from_eye) / 90.0, 2.0))), 1.0);
}
