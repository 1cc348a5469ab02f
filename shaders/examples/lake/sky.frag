#version 330 core
#include "sky.glsl"
in vec2 v_texcoord;
out vec4 result;

void main() {
    result = texture(sky, ray_through(v_texcoord));
}
