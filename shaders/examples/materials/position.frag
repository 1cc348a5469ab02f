#version 330 core
// Red, green and blue are x, y and z.
#include "surface.glsl"

void main() {
    result = vec4((0.55 + 0.5 * v_position) * (0.6 + 0.4 * facing()), 1.0);
}
