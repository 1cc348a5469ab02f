#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    color = vec4(0.0);
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            color += float((2 - abs(x)) * (2 - abs(y))) / 16.0 * texture(source, v_texcoord + vec2(x, y) * texel);
}
