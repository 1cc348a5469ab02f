#version 330 core
#include "std/material.glsl"
out vec4 color;

uniform vec3 u_camera;
uniform samplerCube environment;

// Brian Karis's fit to the scale and bias of GGX's reflectance under even light.
vec2 reflectance(float facing, float roughness) {
    vec4 r = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    return vec2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * facing)) * r.x + r.y) + r.zw;
}

// The light around a direction, blended from the means of the three faces that it points at.
vec3 mean_light(vec3 direction) {
    vec3 sum = vec3(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        vec3 face = mat3(1.0)[axis] * (direction[axis] < 0.0 ? -1.0 : 1.0);
        sum += direction[axis] * direction[axis] * textureLod(environment, face, 16.0).rgb;
    }
    return sum;
}

void main() {
    Surface surface = read_surface();
    vec3 n = surface.normal, v = normalize(u_camera - v_position);

    // The environment's smaller mipmaps stand for the light that rougher surfaces gather.
    vec3 mirrored = reflect(-v, n);
    float level = max(log2(float(textureSize(environment, 0).x)) - 2.0, 0.0) * sqrt(surface.roughness);
    vec3 specular = mix(textureLod(environment, mirrored, level).rgb, mean_light(mirrored), surface.roughness);
    vec3 light = environment_light(surface, mean_light(n), specular, reflectance(abs(dot(n, v)), surface.roughness));
    color = vec4(surface.unlit ? surface.color : light + surface.emissive, surface.alpha);
}
