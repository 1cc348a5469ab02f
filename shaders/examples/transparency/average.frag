#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D sum, revealed;

void main() {
    vec4 layers = texture(sum, v_texcoord);
    color = vec4(layers.rgb / max(layers.a, 1e-4), 1.0 - texture(revealed, v_texcoord).r);
}
