#version 330 core
// One coloured point of the spiral.
#include "std/color.glsl"
in float a_angle;
in float a_radius;
out vec2 v_centre;
out vec4 v_color;

uniform float u_time;
uniform mat4 u_modelViewProjectionMatrix;

void main() {
    float angle = a_angle + 0.1 * u_time;
    v_centre = a_radius * vec2(cos(angle), sin(angle));
    v_color = vec4(hsv_to_rgb(vec3(0.16 - 0.66 * a_radius * a_radius + 0.04 * sin(a_angle), 0.72, 1.0)), 1.0);
    gl_Position = u_modelViewProjectionMatrix * vec4(v_centre, 0.0, 1.0);
    gl_PointSize = 4.0;
}
