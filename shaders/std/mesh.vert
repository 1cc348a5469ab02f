#version 330 core
// The vertex shader of a pass with draws that names none. Positions and normals leave it in world space.
in vec3 a_position;
in vec3 a_normal;
in vec2 a_texcoord;
in vec4 a_color;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_texcoord;
out vec4 v_color;

uniform mat4 u_modelMatrix;
uniform mat4 u_modelViewProjectionMatrix;
uniform mat3 u_normalMatrix;

void main() {
    vec3 normal = u_normalMatrix * a_normal;
    v_position = (u_modelMatrix * vec4(a_position, 1.0)).xyz;
    v_normal = normal == vec3(0.0) ? normal : normalize(normal);  // Points and lines may have no normals.
    v_texcoord = a_texcoord;
    v_color = a_color;
    gl_Position = u_modelViewProjectionMatrix * vec4(a_position, 1.0);
    gl_PointSize = 1.0;

#ifdef FIXED_VARYINGS  // For a legacy fragment shader.
    gl_TexCoord[0] = vec4(a_texcoord, 0.0, 1.0);
    for (int i = 1; i < gl_MaxTextureCoords; ++i) gl_TexCoord[i] = vec4(0.0, 0.0, 0.0, 1.0);
    gl_FrontColor = a_color;
    gl_FrontSecondaryColor = vec4(0.0, 0.0, 0.0, 1.0);
    gl_FogFragCoord = abs((gl_ModelViewMatrix * vec4(a_position, 1.0)).z);
#endif
}
