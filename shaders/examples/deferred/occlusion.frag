#version 330 core
// How open each point is to the sky: 1, less for each nearby surface that rises above it.
#include "screen.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform sampler2D normal;

const int PROBES = 12;
const float REACH = 0.7;

void main() {
    vec2 uv = off_corner(v_texcoord);
    vec3 p = surface_at(uv), n = texture(normal, uv).xyz;
    float closed = 0.0;
    for (int i = 0; i < PROBES; ++i) {
        float along = (float(i) + jitter()) / float(PROBES), angle = 2.4 * float(i) + 6.2832 * jitter();
        vec3 to_other = surface_at(on_screen(p + REACH * along * vec3(cos(angle), sin(angle), 0.0))) - p;
        float gap = length(to_other);
        closed += max(dot(n, to_other) / (gap + 0.02) - 0.1, 0.0) * (1.0 - smoothstep(REACH, 2.0 * REACH, gap));
    }
    result = vec4(max(1.0 - 2.6 * closed / float(PROBES), 0.0));
}
