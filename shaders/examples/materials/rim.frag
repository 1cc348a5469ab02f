#version 330 core
// An outline wherever the surface turns away from the eye.
#include "surface.glsl"

void main() {
    result = mix(vec4(0.35, 1.0, 0.85, 1.0), shaded(vec3(0.12, 0.16, 0.26)), smoothstep(0.4, 0.46, facing()));
}
