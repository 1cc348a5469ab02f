#version 330 core
// A radar sweep on a disc, with one alpha all over.
#include "../strokes.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform float alpha;
uniform float u_time;

void main() {
    vec2 p = 2.0 * v_texcoord - 1.0;
    float lag = behind(p, 0.8 * u_time - 0.7);
    float trail = exp(-1.3 * lag) * smoothstep(0.0, 0.015, lag);
    float rings = ruled(4.02 * length(p), 2.0);
    result = vec4(vec3(0.1, 1.0, 0.45) * min(0.2 + trail + rings, 1.0), alpha);
}
