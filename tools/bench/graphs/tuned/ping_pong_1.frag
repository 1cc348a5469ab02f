#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;

void main() {
    vec2 d = vec2(1, 0) / vec2(textureSize(source, 0));
    vec4 c = 0.01464626 * texture(source, v_texcoord - 3.0 * d)
           + 0.08312087 * texture(source, v_texcoord - 2.0 * d)
           + 0.23555925 * texture(source, v_texcoord - 1.0 * d)
           + 0.33334724 * texture(source, v_texcoord + 0.0 * d)
           + 0.23555925 * texture(source, v_texcoord + 1.0 * d)
           + 0.08312087 * texture(source, v_texcoord + 2.0 * d)
           + 0.01464626 * texture(source, v_texcoord + 3.0 * d);
    color = c;
}
