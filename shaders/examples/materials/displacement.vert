#version 330 core
// Moves each vertex along its normal by Perlin noise, and tilts the normal to match.
#include "std/noise.glsl"
in vec3 a_position;
in vec3 a_normal;
in vec2 a_texcoord;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_texcoord;
out vec4 v_color;

uniform float u_time;
uniform mat4 u_modelMatrix;
uniform mat4 u_modelViewProjectionMatrix;
uniform mat3 u_normalMatrix;

float height(vec3 p) {
    return 0.17 * perlin(vec4(4.0 * p, 0.6 * u_time + 0.5));
}

void main() {
    const vec2 d = vec2(0.01, 0.0);
    float h = height(a_position);
    vec3 slope = (vec3(height(a_position + d.xyy), height(a_position + d.yxy), height(a_position + d.yyx)) - h) / d.x;
    vec4 position = vec4(a_position + h * a_normal, 1.0);

    v_position = (u_modelMatrix * position).xyz;
    v_normal = u_normalMatrix * (a_normal - slope + a_normal * dot(slope, a_normal));
    v_texcoord = a_texcoord;
    v_color = vec4(1.0 + h * vec3(3.0, 11.0, 2.0), 1.0);  // Peaks are paler.
    gl_Position = u_modelViewProjectionMatrix * position;
}
