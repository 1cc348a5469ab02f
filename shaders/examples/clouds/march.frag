#version 330 core
// This follows each ray through the layer of cloud, and adds up the light that is scattered back along it.
#include "std/noise.glsl"
#include "../ray.glsl"
#include "../sunset.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler3D billows;
uniform vec3 u_camera;
uniform float cover, drift;
uniform int steps;

const float TOP = 3.0, REACH = 60.0;

// One volume gives both the large shapes and, at a finer scale, the curls on their edges.
float density(vec3 p) {
    p.z -= drift;
    float shape = textureLod(billows, p / 17.0, 0.0).r + 0.2 * textureLod(billows, p / 3.1, 0.0).r;
    return 7.0 * clamp(9.0 * (shape + 0.4 * cover - 0.5 - 0.6 * p.y / TOP), 0.0, 1.0);
}

// Light that has scattered many times gets deeper than Beer's law allows, which the second term stands for.
float sunshine(vec3 p) {
    vec3 l = normalize(daylight);
    float depth = 0.15 * density(p + 0.1 * l) + 0.4 * density(p + 0.4 * l) + 0.8 * density(p + 1.2 * l);
    return 0.75 * exp(-depth) + 0.25 * exp(-0.2 * depth);
}

void main() {
    vec3 ray = ray_through(v_texcoord), air = sky(ray), light = vec3(0.0);
    float forwards = 1.4 + 3.0 * pow(max(dot(ray, normalize(daylight)), 0.0), 12.0);  // Droplets mostly scatter onwards.
    float start = max(u_camera.y - TOP, 0.1) / max(-ray.y, 1e-4), end = min(u_camera.y / max(-ray.y, 1e-4), REACH);

    // The steps grow with distance. Starting each pixel at a random part of one turns bands into fine grain.
    float growth = pow(end / start, 1.0 / float(steps)), t = start * pow(growth, hash(gl_FragCoord.xy));
    float clear = 1.0;
    for (int i = 0; i < steps && start < end && clear > 0.01; ++i, t *= growth) {
        vec3 p = u_camera + t * ray;
        float stopped = 1.0 - exp(-density(p) * t * (growth - 1.0));
        if (stopped <= 0.0) continue;
        vec3 scattered = forwards * SUNLIGHT * sunshine(p) + vec3(0.12, 0.17, 0.36) * (0.15 + p.y / TOP);
        light += clear * stopped * mix(scattered, air, smoothstep(0.0, REACH, t));
        clear *= 1.0 - stopped;
    }
    vec3 beyond = mix(vec3(0.02, 0.03, 0.07), air, smoothstep(0.0, REACH, end));
    color = vec4(light + clear * beyond, 1.0);
}
