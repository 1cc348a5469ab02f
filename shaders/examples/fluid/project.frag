#version 330 core
// Pushes the fluid from high pressure to low, so that it keeps its volume. Nothing flows through the walls.
#include "grid.glsl"
uniform sampler2D velocity, pressure;

void main() {
    vec2 inside = step(1.0, min(gl_FragCoord.xy, cells - gl_FragCoord.xy));
    result = vec4(inside * (texture(velocity, v_texcoord).xy - vec2(along_x(pressure).x, along_y(pressure).x)), 0.0, 0.0);
}
