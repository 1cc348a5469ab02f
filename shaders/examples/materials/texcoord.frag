#version 330 core
// Red and green are the texture coordinate.
#include "surface.glsl"

void main() {
    result = vec4(vec3(fract(v_texcoord), 0.6) * (0.6 + 0.4 * facing()), 1.0);
}
