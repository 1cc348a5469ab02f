#version 330 core
layout(location = 0) in vec2 a_position;
out vec2 v_texcoord;

void main() {
    v_texcoord = 0.5 * a_position + 0.5;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
