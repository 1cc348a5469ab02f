#version 330 core
in vec2 v_texcoord;
out vec4 color;
uniform sampler2D source;
#include "size.glsl"

void main() {
    color = vec4(vec3(6.0 * length(vec2(dot(texture(source, v_texcoord + vec2(1, 0) / image_size).rgb, vec3(0.299, 0.587, 0.114))
        - dot(texture(source, v_texcoord + vec2(-1, 0) / image_size).rgb, vec3(0.299, 0.587, 0.114)),
          dot(texture(source, v_texcoord + vec2(0, 1) / image_size).rgb, vec3(0.299, 0.587, 0.114))
        - dot(texture(source, v_texcoord + vec2(0, -1) / image_size).rgb, vec3(0.299, 0.587, 0.114))))), 1);
}
