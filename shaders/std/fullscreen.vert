#version 330 core
// The vertex shader of a full-screen pass that names none.
in vec3 a_position;
in vec2 a_texcoord;
out vec2 v_texcoord;

#ifdef CUBE_FACE  // For a fragment shader that reads v_direction.
uniform int u_layer;
out vec3 v_direction;

// Returns the direction that a samplerCube maps to a point of a face, each of whose coordinates runs from -1 to 1.
vec3 direction_through(int face, vec2 point) {
    float side = face % 2 == 0 ? 1.0 : -1.0;
    if (face < 2) return vec3(side, -point.y, -side * point.x);
    if (face < 4) return vec3(point.x, side, side * point.y);
    return vec3(side * point.x, -point.y, side);
}
#endif

void main() {
    v_texcoord = a_texcoord;
    gl_Position = vec4(a_position, 1.0);
#ifdef CUBE_FACE
    v_direction = direction_through(u_layer % 6, a_position.xy);
#endif

#ifdef FIXED_VARYINGS  // For a legacy fragment shader.
    gl_TexCoord[0] = vec4(a_texcoord, 0.0, 1.0);
    for (int i = 1; i < gl_MaxTextureCoords; ++i) gl_TexCoord[i] = vec4(0.0, 0.0, 0.0, 1.0);
    gl_FrontColor = vec4(1.0);
    gl_FrontSecondaryColor = vec4(0.0, 0.0, 0.0, 1.0);
    gl_FogFragCoord = 0.0;
#endif
}
