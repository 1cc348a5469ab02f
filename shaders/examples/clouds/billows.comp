#version 430 core
// This fills the volume with Worley's noise, which is too dear to work out at every step of every ray.
#include "std/noise.glsl"
layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;

layout(r16f) writeonly uniform image3D billows;

// Returns 1 at a random point in each cell, and less with the distance from it. The cells wrap, so the volume tiles.
float puffs(vec3 position, float cells) {
    vec3 p = position * cells;
    float nearest = 1.0;
    for (int i = 0; i < 27; ++i) {
        vec3 cell = floor(p) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        vec3 away = cell + hash4(vec4(mod(cell, cells), cells)).xyz - p;
        nearest = min(nearest, dot(away, away));
    }
    return 1.0 - sqrt(nearest);
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 p = (vec3(texel) + 0.5) / vec3(imageSize(billows));
    imageStore(billows, texel, vec4(0.7 * puffs(p, 4.0) + 0.3 * puffs(p, 11.0)));
}
