#version 330 core
#include "std/neighbours.glsl"
out vec4 color;

uniform vec2 axis;
uniform int radius;

void main() {
    color = vec4(0.0);
    for (int i = -radius; i <= radius; ++i) color += weighted_at(i * axis);
    color = unweighted(color / (2 * radius + 1));
}
