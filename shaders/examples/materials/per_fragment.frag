#version 330 core
// Lighting worked out at each fragment. Compare its highlights with those of per_vertex.vert.
#include "surface.glsl"

in vec4 v_color;

void main() {
    result = shaded(v_color.rgb * CORAL);
}
