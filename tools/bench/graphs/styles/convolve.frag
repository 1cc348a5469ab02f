#version 330 core
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform mat3 kernel;
uniform float scale, bias;

void main() {
    mat3 around;
    for (int x = 0; x < 3; ++x)
        for (int y = 0; y < 3; ++y) around[x][y] = texture(source, v_texcoord + vec2(x - 1, y - 1) / vec2(textureSize(source, 0))).r;
    color = vec4(vec3(bias + scale * (dot(kernel[0], around[0]) + dot(kernel[1], around[1]) + dot(kernel[2], around[2]))), 1.0);
}
