#version 330 core
// A new random shade for each fragment.
#include "std/noise.glsl"
#include "surface.glsl"

void main() {
    result = shaded(mix(vec3(0.15, 0.2, 0.3), vec3(1.1), hash(floor(gl_FragCoord.xy))));
}
