#version 330 core
// The colour that the vertices were given.
in vec4 v_color;
out vec4 result;

void main() {
    result = v_color;
}
