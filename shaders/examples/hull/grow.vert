#version 330 core
// Grows a box by the same amount on every side. Moving each face along its normal would split the corners,
// so each corner moves outwards on all three axes, and the faces that meet there stay joined.
in vec3 a_position;

uniform float thickness;
uniform mat4 u_modelViewProjectionMatrix;

void main() {
    gl_Position = u_modelViewProjectionMatrix * vec4(a_position + thickness * sign(a_position), 1.0);
}
