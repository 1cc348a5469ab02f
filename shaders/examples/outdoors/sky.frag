#version 330 core
// The sky, as the pass's camera sees it.
#include "air.glsl"
in vec2 v_texcoord;
out vec4 result;

uniform mat4 u_viewMatrix;
uniform mat4 u_projectionMatrix;

void main() {
    vec3 ray = vec3((2.0 * v_texcoord - 1.0) / vec2(u_projectionMatrix[0].x, u_projectionMatrix[1].y), -1.0);
    result = vec4(display(sky(normalize(ray * mat3(u_viewMatrix)))), 1.0);
}
