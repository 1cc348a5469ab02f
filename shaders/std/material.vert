#version 330 core
// The vertex shader for a fragment shader that includes std/material.glsl. Its vectors leave it in world space.
in vec3 a_position, a_normal;
in vec4 a_tangent, a_color;
in vec2 a_baseColorTexcoord, a_normalTexcoord, a_emissiveTexcoord, a_metallicRoughnessTexcoord, a_occlusionTexcoord;
out vec3 v_position, v_normal;
out vec4 v_tangent, v_color;
out vec2 v_baseColorTexcoord, v_normalTexcoord, v_emissiveTexcoord, v_metallicRoughnessTexcoord, v_occlusionTexcoord;

uniform mat4 u_modelMatrix;
uniform mat4 u_modelViewProjectionMatrix;
uniform mat3 u_normalMatrix;

// Points and lines may have no normals or tangents.
vec3 unit_or_zero(vec3 vector) { return vector == vec3(0.0) ? vector : normalize(vector); }

void main() {
    v_position = (u_modelMatrix * vec4(a_position, 1.0)).xyz;
    v_normal = unit_or_zero(u_normalMatrix * a_normal);
    mat3 linear = mat3(u_modelMatrix);
    v_tangent = vec4(unit_or_zero(linear * a_tangent.xyz), determinant(linear) < 0.0 ? -a_tangent.w : a_tangent.w);
    v_color = a_color;
    v_baseColorTexcoord = a_baseColorTexcoord;
    v_normalTexcoord = a_normalTexcoord;
    v_emissiveTexcoord = a_emissiveTexcoord;
    v_metallicRoughnessTexcoord = a_metallicRoughnessTexcoord;
    v_occlusionTexcoord = a_occlusionTexcoord;
    gl_Position = u_modelViewProjectionMatrix * vec4(a_position, 1.0);
    gl_PointSize = 1.0;
}
