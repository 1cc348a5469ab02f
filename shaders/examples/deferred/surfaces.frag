#version 330 core
// Records what is at each pixel, and lights nothing. The outputs go to the pass's targets in order.
#include "std/noise.glsl"
in vec3 v_position;
in vec3 v_normal;
out vec4 albedo;
out vec4 normal;
out vec3 emission;
out float eye_distance;

uniform vec4 u_baseColor;
uniform float u_metallic, u_roughness;
uniform vec3 u_emissive;
uniform mat4 u_viewMatrix;
uniform bool tiled = false;

vec3 marble(vec2 p) {
    p = vec2(p.x + p.y, p.x - p.y) * 0.6;
    vec2 edge = clamp((abs(fract(0.5 * p + 0.25) - 0.5) - 0.25) / fwidth(p) * 4.0, -1.0, 1.0);  // A checker, one pixel soft.
    float vein = exp(-14.0 * abs(fbm(1.5 * p + 7.0 * floor(p), 3)));
    return mix(vec3(0.02, 0.025, 0.035) + 0.02 * vein, vec3(0.2, 0.19, 0.19) - 0.05 * vein, 0.5 + 0.5 * edge.x * edge.y);
}

void main() {
    albedo = vec4(tiled ? marble(v_position.xz) : u_baseColor.rgb, u_metallic);
    normal = vec4(mat3(u_viewMatrix) * normalize(v_normal), u_roughness);
    emission = 2.0 * u_emissive;
    eye_distance = 1.0 / gl_FragCoord.w;
}
