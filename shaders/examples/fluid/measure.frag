#version 330 core
// Measures the flow: its curl, the size of that, and its divergence, which is how much more leaves a cell than enters.
#include "grid.glsl"
uniform sampler2D velocity;

void main() {
    vec2 dx = along_x(velocity).xy, dy = along_y(velocity).xy;
    result = vec4(dx.y - dy.x, abs(dx.y - dy.x), dx.x + dy.y, 0.0);
}
