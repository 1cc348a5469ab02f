#version 330 core
// Carries the velocity along itself, and adds the forces.
#include "flow.glsl"
uniform sampler2D measures;
uniform float swirl;

void main() {
    vec2 moved = carried(velocity).xy * exp(-0.3 * time_step);

    // A coarse grid smears eddies away, so this pushes around each one to keep it turning ("vorticity confinement").
    vec2 to_eddy = vec2(along_x(measures).y, along_y(measures).y);
    to_eddy /= length(to_eddy) + 0.01;
    moved += time_step * swirl * texture(measures, v_texcoord).x * vec2(to_eddy.y, -to_eddy.x);

    for (int jet = 0; jet < 3; ++jet) moved += time_step * 14.0 * cells.y * in_jet(jet) * jet_direction(jet);
    result = vec4(moved + 40.0 * stirring() * cells, 0.0, 0.0);
}
