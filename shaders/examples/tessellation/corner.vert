#version 400 core
// The corners stay in the model's space until the patch has been cut up.
in vec4 a_position;
in vec4 a_color;
out vec4 corner_color;

void main() {
    gl_Position = a_position;
    corner_color = a_color;
}
