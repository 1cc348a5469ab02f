#version 330 core
#include "std/cut_out.glsl"
in vec2 v_texcoord;
out vec4 color;

uniform sampler2D source;
uniform vec2 u_resolution;
uniform float angle;
uniform float radius;

void main() {
    vec2 p = (v_texcoord - 0.5) * u_resolution;  // In pixels, so that the swirl is round.
    float reach = max(radius * min(u_resolution.x, u_resolution.y), 1e-6);
    float closeness = max(1.0 - length(p) / reach, 0.0);
    float turn = radians(angle) * closeness * closeness;
    vec2 from = cos(turn) * p + sin(turn) * vec2(p.y, -p.x);
    color = read_color(source, from / u_resolution + 0.5);
}
