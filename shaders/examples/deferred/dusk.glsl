// The sky, and how surfaces mirror it.
#include "std/lighting.glsl"

// The share of light that is mirrored. `albedo` has metalness in alpha.
vec3 mirrored(float cosine, vec4 albedo, float roughness) {
    return (1.0 - smoothstep(0.2, 0.6, roughness)) * fresnel(cosine, mix(vec3(0.15), albedo.rgb, albedo.a));
}

// The sky's light from a direction in world space.
vec3 dusk(vec3 direction) {
    vec3 horizon = mix(vec3(0.3, 0.22, 0.36), vec3(1.2, 0.55, 0.25), smoothstep(-0.3, 1.0, -direction.x));
    vec3 above = mix(horizon, vec3(0.06, 0.13, 0.36), smoothstep(0.0, 0.4, direction.y));
    return mix(vec3(0.1, 0.07, 0.07), above, smoothstep(-0.15, 0.0, direction.y));
}
