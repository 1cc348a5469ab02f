#version 330 core
// One round of Jacobi's method, towards the pressure that would cancel the divergence.
#include "grid.glsl"
uniform sampler2D pressure, measures;

void main() {
    vec4 around = neighbour(pressure, -1, 0) + neighbour(pressure, 1, 0) + neighbour(pressure, 0, -1) + neighbour(pressure, 0, 1);
    result = vec4(0.249 * (around.x - texture(measures, v_texcoord).z));  // Just under a quarter, so that it cannot drift.
}
