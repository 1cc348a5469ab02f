#version 330 core
#include "tower.glsl"
in vec3 a_position, a_normal;
in vec4 a_tower;
out vec3 v_position;
flat out vec3 v_normal;

uniform mat4 u_modelMatrix, u_viewProjectionMatrix;

void main() {
    v_position = on_tower(a_tower, mat3(u_modelMatrix) * a_position);
    v_normal = a_normal;
    gl_Position = u_viewProjectionMatrix * vec4(v_position, 1.0);
}
