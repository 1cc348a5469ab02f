#version 330 core
in vec3 corner;
in vec2 a_offset;
in float a_size;
in int a_kind;
in vec3 a_tint;
out vec3 v_tint;
uniform mat4 u_modelViewProjectionMatrix;
void main() {
    v_tint = a_tint * a_kind;
    gl_Position = u_modelViewProjectionMatrix * vec4(corner * a_size + vec3(a_offset, 0), 1);
}
