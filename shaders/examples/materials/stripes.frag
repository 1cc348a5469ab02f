#version 330 core
// Stripes that wind round the mesh.
#include "surface.glsl"

void main() {
    float phase = 5.0 * v_texcoord.x + 2.0 * v_texcoord.y;
    float stripe = clamp((abs(fract(phase) - 0.5) - 0.25) / max(fwidth(phase), 1e-4) + 0.5, 0.0, 1.0);
    result = shaded(mix(vec3(1.0), vec3(0.9, 0.1, 0.16), stripe));
}
