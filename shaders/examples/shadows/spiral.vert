#version 330 core
// This sets a draw's instances out on a spiral about the y axis.
in vec3 a_position, a_normal;
out vec3 v_position, v_normal;

uniform mat4 u_modelMatrix, u_viewProjectionMatrix;
uniform mat3 u_normalMatrix;
uniform vec3 spiral = vec3(0.0);  // These are the first radius, and what each instance adds to the radius and the angle.

void main() {
    float radius = spiral.x + spiral.y * float(gl_InstanceID), angle = spiral.z * float(gl_InstanceID);
    mat3 turn = mat3(cos(angle), 0.0, sin(angle), 0.0, 1.0, 0.0, -sin(angle), 0.0, cos(angle));
    v_position = turn * ((u_modelMatrix * vec4(a_position, 1.0)).xyz + vec3(radius, 0.0, 0.0));
    v_normal = turn * u_normalMatrix * a_normal;
    gl_Position = u_viewProjectionMatrix * vec4(v_position, 1.0);
}
