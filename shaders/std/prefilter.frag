#version 330 core
// This averages the light that GGX's facets reflect to an eye on the normal, as in Brian Karis's split sum (2013).
// Each sample reads a mipmap whose texels are as wide as the gap to the next sample, so that a few leave no speckles.
#include "std/facets.glsl"
in vec3 v_direction;
out vec4 color;

uniform samplerCube source;
uniform float roughness;
uniform int samples;
uniform vec2 u_resolution;

const float LARGEST_HALF_FLOAT = 65504.0;

void main() {
    vec3 normal = normalize(v_direction);
    vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
    mat3 to_world = mat3(across, cross(normal, across), normal);
    float side = float(textureSize(source, 0).x), finest = log2(side / u_resolution.x);
    float a2 = max(pow(roughness, 4.0), 1e-12);

    vec4 sum = vec4(0.0);
    for (int i = 0; i < (roughness > 0.0 ? samples : 1); ++i) {
        vec3 facet = facet_normal(i, samples, roughness), light = reflect(vec3(0.0, 0.0, -1.0), facet);
        if (light.z <= 0.0) break;  // The facets only get steeper from here.

        // The sample stands for a solid angle of 4 / (samples × D), and a texel of level 0 for 4π / (6 × side²).
        float spread = dot(facet.xy, facet.xy) + a2 * facet.z * facet.z;
        float texels = 6.0 * side * side * spread * spread / (a2 * float(samples));
        sum += light.z * vec4(textureLod(source, to_world * light, max(0.5 * log2(texels), finest)).rgb, 1.0);
    }
    color = vec4(min(sum.rgb / sum.a, LARGEST_HALF_FLOAT), 1.0);
}
