#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D sum;

void main() {
    vec4 total = texture(sum, v_texcoord);
    color = total / total.a;
}
