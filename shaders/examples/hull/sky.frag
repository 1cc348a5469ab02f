#version 330 core
#include "haze.glsl"
out vec4 result;

void main() {
    result = vec4(haze(), 1.0);
}
