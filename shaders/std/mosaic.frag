#version 330 core
#include "std/cut_out.glsl"
out vec4 color;

uniform sampler2D source;
uniform vec2 u_resolution;
uniform float cell;

void main() {
    vec2 corner = floor(gl_FragCoord.xy / cell) * cell;
    vec2 size = min(vec2(cell), u_resolution - corner);  // The image's edge may cut the square short.
    color = read_color(source, (corner + floor(size / 2.0) + 0.5) / u_resolution);
}
