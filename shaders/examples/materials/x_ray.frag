#version 330 core
// Each layer adds light, and most where a ray passes through it at a slant.
#include "surface.glsl"

void main() {
    result = vec4(vec3(0.25, 0.6, 1.0) * (0.04 + pow(max(1.0 - facing(), 0.0), 2.0)), 0.0);
}
