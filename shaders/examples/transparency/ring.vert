#version 330 core
// This turns each instance a fifth of the way round the z axis and round the colour wheel, and sways the whole.
#include "std/color.glsl"
in vec3 a_position, a_normal;
out vec3 v_position, v_normal, v_tint;

uniform mat4 u_modelMatrix, u_viewProjectionMatrix;
uniform mat3 u_normalMatrix;
uniform float u_time;

mat2 turned(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

vec3 placed(vec3 p) {
    p.xy = turned(radians(72.0) * float(gl_InstanceID) + 0.15 * u_time) * p.xy;
    p.xz = turned(0.5 * sin(0.4 * u_time + 0.6)) * p.xz;
    return p;
}

void main() {
    v_position = placed((u_modelMatrix * vec4(a_position, 1.0)).xyz);
    v_normal = placed(u_normalMatrix * a_normal);
    v_tint = hsv_to_rgb(vec3(0.2 * float(gl_InstanceID) - 0.08, 0.97, 1.0));
    gl_Position = u_viewProjectionMatrix * vec4(v_position, 1.0);
}
