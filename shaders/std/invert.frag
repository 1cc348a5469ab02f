#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

void main() {
    color = texture(source, v_texcoord);
    color.rgb = 1.0 - color.rgb;
}
