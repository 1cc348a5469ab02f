#version 330 core
// A cage: fragments that are not near a line of the texture's grid are discarded.
#include "surface.glsl"

void main() {
    vec2 from_line = abs(fract(v_texcoord * vec2(14.0, 12.0) + 0.5) - 0.5);
    if (min(from_line.x, from_line.y) > 0.1) discard;
    result = shaded(gl_FrontFacing ? vec3(1.0, 0.8, 0.4) : vec3(0.45, 0.26, 0.12));
}
