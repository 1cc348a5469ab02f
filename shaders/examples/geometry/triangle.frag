#version 330 core
in vec3 g_color;
out vec4 result;

void main() {
    result = vec4(g_color, 1.0);
}
