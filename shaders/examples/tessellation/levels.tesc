#version 400 core
// Says how finely to cut the patch.
#ifdef TRIANGLES
layout(vertices = 3) out;
#else
layout(vertices = 4) out;
#endif
in vec4 corner_color[];
out vec4 patch_color[];

uniform float inner;
uniform float outer;

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    patch_color[gl_InvocationID] = corner_color[gl_InvocationID];

    gl_TessLevelInner = float[](inner, inner);
#ifdef ISOLINES
    gl_TessLevelOuter = float[](inner, outer, 1.0, 1.0);  // How many lines, then how many pieces in each.
#else
    gl_TessLevelOuter = float[](outer, outer, outer, outer);
#endif
}
