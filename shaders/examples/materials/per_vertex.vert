#version 330 core
// Lighting worked out at each vertex, and blended across the triangles.
#include "studio.glsl"
in vec3 a_position;
in vec3 a_normal;
out vec4 v_color;

uniform mat4 u_modelMatrix;
uniform mat4 u_modelViewProjectionMatrix;
uniform mat3 u_normalMatrix;

void main() {
    v_color = vec4(lit(CORAL, (u_modelMatrix * vec4(a_position, 1.0)).xyz, u_normalMatrix * a_normal), 1.0);
    gl_Position = u_modelViewProjectionMatrix * vec4(a_position, 1.0);
}
