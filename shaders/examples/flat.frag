#version 330 core
// One colour, unlit.
out vec4 result;

uniform vec3 color;

void main() {
    result = vec4(color, 1.0);
}
