#version 330 core
// The vertex shader of a full-screen pass that names none.
in vec3 a_position;
in vec2 a_texcoord;
out vec2 v_texcoord;

void main() {
    v_texcoord = a_texcoord;
    gl_Position = vec4(a_position, 1.0);

#ifdef FIXED_VARYINGS  // For a legacy fragment shader.
    gl_TexCoord[0] = vec4(a_texcoord, 0.0, 1.0);
    for (int i = 1; i < gl_MaxTextureCoords; ++i) gl_TexCoord[i] = vec4(0.0, 0.0, 0.0, 1.0);
    gl_FrontColor = vec4(1.0);
    gl_FrontSecondaryColor = vec4(0.0, 0.0, 0.0, 1.0);
    gl_FogFragCoord = 0.0;
#endif
}
